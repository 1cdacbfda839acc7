#pragma once

#include <CLI/CLI.hpp>
#include <charconv>
#include <filesystem>
#include <optional>
#include <string>

#include "host/file/output_file.h"
#include "host/input/error.h"

namespace raykiln {

/// Strictly decimal, where CLI11 would read "010" as eight.
template <class Number>
std::optional<Number> parse_number(std::string_view text, Number least, Number most) {
  Number value{};
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool valid =
      error == std::errc() && stop == text.data() + text.size() && value >= least && value <= most;
  return valid ? std::optional(value) : std::nullopt;
}

/// Adds an option whose text `parse` turns into an optional value. The last one given counts.
template <class Target, class Parse>
CLI::Option* add_parsed(CLI::App& command, const std::string& flags, Target& target,
                        const std::string& help, const std::string& expected, const Parse& parse) {
  const auto store = [=, &target](const std::string& text) {
    const auto value = parse(text);
    if (!value) {
      throw InputError("{}: expected {}, found '{}'", flags.substr(flags.rfind(',') + 1), expected,
                       text);
    }
    target = *value;  // NOLINT(bugprone-optional-value-conversion): not every target is optional.
  };
  return command.add_option_function<std::string>(flags, store, help)->take_last();
}

template <class Target, class Number>
CLI::Option* add_number(CLI::App& command, const std::string& flags, Target& target, Number least,
                        Number most, const std::string& help) {
  constexpr bool whole = std::is_integral_v<Number>;
  return add_parsed(command, flags, target, help,
                    fmt::format("a {}number from {} to {}", whole ? "whole " : "", least, most),
                    [=](std::string_view text) { return parse_number(text, least, most); })
      ->type_name(whole ? "N" : "X");
}

inline CLI::Option* add_path(CLI::App& command, const std::string& flags,
                             std::filesystem::path& target, const std::string& help) {
  return add_parsed(command, flags, target, help, "a file's name",
                    [](const std::string& text) {
                      return text.empty() ? std::nullopt : std::optional(text);
                    })
      ->type_name("FILE");
}

}  // namespace raykiln
