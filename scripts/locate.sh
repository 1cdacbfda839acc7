#!/usr/bin/env bash
# Sourced by the scripts that run both from a checkout and from the unpacked package.
# shellcheck disable=SC2034

root=$(cd "$(dirname "$0")/.." && pwd)
[[ -d $root/bin ]] || root=$root/build
raykiln=$root/bin/raykiln
scenes=$root/share/raykiln/scenes
