#include "raykiln/scene_builder.h"

#include "host/api/scene_state.h"
#include "host/builder/scene_draft.h"
#include "host/builder/spec_digest.h"
#include "host/load/material_text.h"
#include "host/scene/place_camera.h"

namespace raykiln {

struct SceneBuilder::State {
  State(spec::Integrator integrator, const std::filesystem::path& folder)
      : definitions{folder / "<builder>"}, draft(integrator, definitions, description) {
    contents.add(integrator);
  }

  /// Runs `change`, and counts `given` among the contents if that succeeds.
  template <class Change, class... Given>
  void apply(Change change, const Given&... given) {
    throwing_errors([&] {
      SpecDigest after = contents;
      after.add(given...);
      change(draft);
      contents = after;
    });
  }

  template <class Arrays, class Add>
  void add_arrays(std::string_view kind, const Arrays& arrays, const spec::MaterialChoice& material,
                  Add add) {
    const bool is_typed = !std::holds_alternative<std::monostate>(material);
    if (is_typed && !arrays.material.empty())
      throw InputError("{}: expected a material as a member or as an argument, not both", kind);
    const auto use = [&](const spec::MaterialChoice& text) { add(is_typed ? material : text); };
    apply([&](SceneDraft&) { with_material_text(kind, arrays.material, definitions, use); },
          material);
  }

  /// Finishes the draft or a copy of it, whose scene is `scene`.
  Scene::State finish(SceneDraft& last_draft, SceneDescription& scene) const {
    last_draft.finish();
    check_camera(scene);
    const auto note = [&](std::string_view name, const auto& given) {
      SpecDigest digest;
      digest.add(given);
      scene.note_memory(name, fmt::to_string(digest.value()));
    };
    note("image", image);
    note("camera", camera);
    scene.note_memory("scene", fmt::to_string(contents.value()));
    return {std::move(scene), std::make_shared<const Definitions>(definitions)};
  }

  SceneDescription description;
  Definitions definitions;
  SceneDraft draft;
  spec::Image image;
  spec::Camera camera;
  SpecDigest contents;  ///< Of all but those two.
};

SceneBuilder::SceneBuilder(spec::Integrator integrator, const std::filesystem::path& folder)
    : state_(throwing_errors([&] { return std::make_unique<State>(integrator, folder); })) {}

SceneBuilder::SceneBuilder(SceneBuilder&& other) noexcept = default;
SceneBuilder& SceneBuilder::operator=(SceneBuilder&& other) noexcept = default;
SceneBuilder::~SceneBuilder() = default;

SceneBuilder::State& SceneBuilder::state() const {
  if (!state_) throw InputError("this builder has been moved from");
  return *state_;
}

void SceneBuilder::set_image(const spec::Image& image) {
  state().draft.set_image(image);
  state().image = image;
}

void SceneBuilder::set_camera(const spec::Camera& camera) {
  state().draft.set_camera(camera);
  state().camera = camera;
}

void SceneBuilder::set_background(const spec::Background& background) {
  state().apply([&](SceneDraft& draft) { draft.set_background(background); }, background);
}

void SceneBuilder::define_texture(const std::string& name, const spec::Texture& texture) {
  state().apply([&](SceneDraft& draft) { draft.define_textures({{name, texture}}); }, name,
                texture);
}

void SceneBuilder::define_material(const std::string& name, const spec::Material& material) {
  state().apply([&](SceneDraft& draft) { draft.define_material(name, material); }, name, material);
}

void SceneBuilder::define_group(const std::string& name, std::vector<spec::Object> objects) {
  const auto define = [&](SceneDraft& draft) {
    draft.define_groups({{name, ObjectList::of(std::move(objects))}});
  };
  state().apply(define, name, objects);
}

void SceneBuilder::add(const spec::Light& light) {
  state().apply([&](SceneDraft& draft) { draft.add(LazyList<spec::Light>::of({light})); }, light);
}

void SceneBuilder::add(const spec::Object& object) {
  state().apply([&](SceneDraft& draft) { draft.add(ObjectList::of({object})); }, object);
}

ParticlesId SceneBuilder::add(const Particles& particles, const spec::MaterialChoice& material) {
  ParticlesId id{};
  state().add_arrays("particles", particles, material,
                     [&](const auto& chosen) { id = state().draft.add(particles, chosen); });
  return id;
}

void SceneBuilder::add(const Mesh& mesh, const spec::MaterialChoice& material) {
  state().add_arrays("mesh", mesh, material,
                     [&](const auto& chosen) { state().draft.add(mesh, chosen); });
}

Scene SceneBuilder::build() const& {
  return throwing_errors([&] {
    SceneDescription scene = state().description;
    SceneDraft draft(state().draft, scene);
    return Scene(state().finish(draft, scene));
  });
}

Scene SceneBuilder::build() && {
  const SceneBuilder spent = std::move(*this);
  State& last = spent.state();
  return throwing_errors([&] { return Scene(last.finish(last.draft, last.description)); });
}

}  // namespace raykiln
