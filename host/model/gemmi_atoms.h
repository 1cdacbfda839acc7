#pragma once

#include <string>
#include <vector>

// The only code that sees gemmi's parsers. It is C++17, as Clang rejects gemmi 0.5 in C++20.

namespace raykiln {

struct Atom {
  double x, y, z;
  const char* symbol;  ///< Of its element; a static string.
};

/// Every atom of the first model, water and alternate positions included. These throw whatever
/// gemmi does.
std::vector<Atom> parse_pdb(const std::string& text);
std::vector<Atom> parse_mmcif(const std::string& text);

}  // namespace raykiln
