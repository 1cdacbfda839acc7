"""Walks scenes and the scene schema side by side."""

import copy
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jsonschema import Draft7Validator  # type: ignore[import-untyped]

Rule = dict[str, Any]

REPOSITORY = Path(__file__).resolve().parents[2]
SCHEMA = json.loads((REPOSITORY / "schema/scene.schema.json").read_text())
VALIDATOR = Draft7Validator(SCHEMA)


@dataclass
class Place:
    """A value in a scene, with the parts of the schema that apply to it."""

    scene: Any
    path: tuple[str | int, ...]
    value: Any
    rules: list[Rule]

    def rule_with(self, keyword: str) -> Rule | None:
        return next((rule for rule in self.rules if keyword in rule), None)

    def scene_with(self, value: Any) -> Any:
        holder = {"scene": copy.deepcopy(self.scene)}
        *steps, last = "scene", *self.path
        parent: Any = holder
        for step in steps:
            parent = parent[step]
        parent[last] = value
        return holder["scene"]


def unfolded(rule: Rule, value: Any) -> Iterator[Rule]:
    """The rule, and those that it brings in for this value."""

    def holds(condition: Rule) -> bool:
        return bool(VALIDATOR.evolve(schema=condition).is_valid(value))

    yield rule
    inner = rule.get("allOf", []) + list(filter(holds, rule.get("anyOf", [])))
    if "$ref" in rule:
        inner.append(SCHEMA["definitions"][rule["$ref"].rpartition("/")[2]])
    if "if" in rule:
        inner.append(rule.get("then" if holds(rule["if"]) else "else", {}))
    for each in inner:
        yield from unfolded(each, value)


def rule_below(rule: Rule, step: str | int) -> Rule:
    if isinstance(step, int):
        return dict(rule.get("items", {}))
    return rule.get("properties", {}).get(step) or rule.get("additionalProperties") or {}


def places_in(scene: Any) -> Iterator[Place]:
    """Every value, except that the first number of a list stands for the others."""

    def walk(path: tuple[str | int, ...], value: Any, rule: Rule) -> Iterator[Place]:
        rules = list(unfolded(rule, value))
        yield Place(scene, path, value, rules)
        steps: list[Any] = []
        if isinstance(value, dict):
            steps = list(value)
        elif isinstance(value, list):
            steps = [i for i, item in enumerate(value) if i == 0 or isinstance(item, dict)]
        for step in steps:
            below = {"allOf": [rule_below(each, step) for each in rules]}
            yield from walk((*path, step), value[step], below)

    return walk((), scene, SCHEMA)


def closed_rules(part: Any = SCHEMA) -> Iterator[Rule]:
    """Every rule that lists all of an object's keys."""
    if isinstance(part, dict):
        if part.get("additionalProperties") is False:
            yield part
        part = list(part.values())
    if isinstance(part, list):
        for each in part:
            yield from closed_rules(each)
