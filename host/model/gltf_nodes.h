#pragma once

#include "host/model/gltf_document.h"

namespace raykiln::gltf {

/// Where a file's nodes stand when no animation plays. Throws `InputError`.
class NodeTree {
 public:
  explicit NodeTree(const Document& document);

  /// The default scene's visible nodes, parents first.
  [[nodiscard]] const std::vector<int>& shown() const { return shown_; }

  [[nodiscard]] Affine to_world(int node) const;

  /// One for each copy of the node's mesh: there are several under GPU instancing.
  [[nodiscard]] std::vector<Affine> copies_of(int node) const;

  /// What each of a skin's joints does to a vertex.
  [[nodiscard]] std::vector<Affine> joints_of(int skin) const;

 private:
  const Document& document_;
  std::vector<Affine> to_world_;
  std::vector<int> shown_;
};

}  // namespace raykiln::gltf
