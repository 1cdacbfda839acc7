#include "host/load/read_scene.h"

#include <fmt/ranges.h>

#include "tests/support/assertions.h"

namespace raykiln::test {
namespace {

SceneDescription parse(std::string_view text) { return parse_scene(text, "s.json"); }

TEST(ReadScene, AnEmptyObjectGivesTheDefaults) {
  const SceneDescription scene = parse("{}");
  EXPECT_EQ(scene.image.size, (Size{800, 450}));
  EXPECT_EQ(scene.image.spp, 64);
  EXPECT_EQ(scene.image.max_depth, 50);
  EXPECT_EQ(scene.image.display.transfer, Transfer::srgb);
  EXPECT_EQ(scene.view.vfov, 40);
  EXPECT_EQ(scene.background.top, (Rgb{0.5F, 0.7F, 1}));
}

TEST(ReadScene, TakesCommentsAByteOrderMarkAndRealIntegers) {
  const SceneDescription scene = parse(
      "\xEF\xBB\xBF// a comment\r\n{\"$schema\": \"x\", \"version\": 1.0, /* another */\r\n"
      "\t\"image\": {\"width\": 8.0, \"spp\": 1e3, \"seed\": 18446744073709551615}} // the end");
  EXPECT_EQ(scene.image.size.width, 8);
  EXPECT_EQ(scene.image.spp, 1000);
  EXPECT_EQ(scene.image.seed, ~uint64_t{0});
}

TEST(ReadScene, MaterialsAreNamedInPlaceOrDefault) {
  const SceneDescription scene = parse(R"({"objects": [
      {"type": "sphere", "center": [0, 0, 0], "radius": 1, "material": "gold"},
      {"type": "sphere", "center": [0, 0, 0], "radius": 2, "material": {"type": "dielectric"}},
      {"type": "sphere", "center": [0, 0, 0], "radius": 3}],
    "materials": {"gold": {"type": "metal", "albedo": "tint"}},
    "textures": {"tint": "yellow", "yellow": [1, 0.75, 0]}})");
  const auto material = [&](size_t sphere) {
    return scene.materials[scene.shape_materials.of<Sphere>()[sphere].index()];
  };
  EXPECT_EQ(material(0).as<Metal>().albedo.color, (Rgb{1, 0.75F, 0}));
  EXPECT_EQ(material(1).as<Dielectric>().ior, 1.5F);
  EXPECT_TRUE(material(2).is<Lambertian>());
  EXPECT_EQ(material(2).as<Lambertian>().albedo.color, Rgb::all(0.5F));
}

using Mistakes = std::initializer_list<std::pair<std::string_view, std::string_view>>;

/// Puts each mistake between `before` and `after`.
void expect_errors(std::string_view before, std::string_view after, Mistakes mistakes) {
  for (const auto& [text, message] : mistakes) {
    const std::string scene = fmt::format("{}{}{}", before, text, after);
    EXPECT_THAT(error_from([&] { parse(scene); }),
                testing::StartsWith(fmt::format("s.json{}", message)));
  }
}

TEST(ReadScene, SyntaxErrorsGiveTheLine) {
  expect_errors("", "",
                {
                    {"", ":1:1: not valid JSON: unexpected end of input"},
                    {"{\n\"version\": 1,\n}", ":3:1: not valid JSON: unexpected '}'"},
                    {"{\n\"version\": 1e999}", ":2:16: not valid JSON: number overflow"},
                    {"{\"version\": NaN}", ":1:13: not valid JSON"},
                    {"\xFF\xFE{", ":1:1: not valid JSON"},
                    {"{} {}", ":1:4: not valid JSON"},
                    {"[]", ": expected an object in braces, found []"},
                });
}

TEST(ReadScene, RefusesDeepNesting) {
  EXPECT_EQ(error_from([] { parse(R"({"objects": )" + std::string(100'000, '[')); }),
            "s.json: objects[0][0]: nesting is deeper than the limit of 64");
}

TEST(ReadScene, SettingErrorsGiveThePath) {
  expect_errors(
      "{", "}",
      {
          {R"("version": 2, "future": 1)", ": version: expected 1"},
          {R"("camrea": {})", R"(: camrea: unknown key; did you mean "camera"?)"},
          {R"("a\u001bb": 1)", R"(: ["a\u001bb"]: unknown key; expected one of "$schema", )"},
          {R"("image": {"spp": 1, "spp": 2})", ": image.spp: repeated key"},
          {R"("image": {"width": 0})",
           ": image.width: expected a whole number from 1 to 1000000, found 0"},
          {R"("image": {"height": 1000001})", ": image.height: expected a whole number"},
          {R"("image": {"spp": 2.5})", ": image.spp: expected a whole number"},
          {R"("image": {"spp": 2147483648})", ": image.spp: expected a whole number"},
          {R"("image": {"spp": "8"})",
           R"(: image.spp: expected a whole number from 1 to 2147483647, found "8")"},
          {R"("image": {"max_depth": 10001})", ": image.max_depth: expected"},
          {R"("image": {"seed": -1})", ": image.seed: expected"},
          {R"("image": {"sample_at": [0, 2]})",
           ": image.sample_at[1]: expected a number from 0 to 1"},
          {R"("image": {"transfer": "sRGB"})",
           R"(: image.transfer: unknown value "sRGB"; did you mean "srgb"?)"},
          {R"("background": {"type": "constant"})",
           ": background.color: this required key is missing"},
          {R"("background": {"color": 1})",
           R"(: background.color: this key needs "type": "constant")"},
          {R"("background": {"top": [1, -1, 1]})", ": background.top[1]: expected a number from 0"},
          {R"("textures": {"a": "b", "b": "a"})", ": textures.b: this name closes a cycle"},
          {R"("objects": {})", ": objects: expected a list"},
      });
}

TEST(ReadScene, CameraErrorsGiveThePath) {
  expect_errors(
      R"({"camera": {"from": [0, 0, 0])", "}}",
      {
          {"", ": camera.at: this required key is missing"},
          {R"(, "at": [0, 0, 0])", R"(: camera.at: expected a point other than "from")"},
          {R"(, "at": [0, 1, 0], "up": [0, -3, 0])",
           ": camera.up: expected a direction that is not parallel"},
          {R"(, "at": [0, 1, 0], "up": [0, 0, 0])",
           ": camera.up: expected a direction that is not zero"},
          {R"(, "at": [0, 1, 0], "vfov": 180)", ": camera.vfov: expected a number"},
          {R"(, "at": [0, 1, 0], "aperture": -1)", ": camera.aperture: expected a number"},
          {R"(, "at": [0, 1, 0], "view_height": 2)", ": camera.view_height: this key needs"},
          {R"(, "at": [0, 1, 0], "projection": "orthographic")",
           ": camera.view_height: this required key"},
          {R"(, "at": [0, 1, 0], "projection": "orthographic", "vfov": 9)",
           ": camera.vfov: an orthographic"},
      });
}

TEST(ReadScene, ObjectErrorsGiveThePath) {
  expect_errors(
      R"({"objects": [{"type": "sphere", "center": [0, 0, 0], "radius": 1}, {)", "}]}",
      {
          {R"("typ": "sphere")", R"(: objects[1].typ: unknown key; did you mean "type"?)"},
          {R"("type": "shpere")",
           R"(: objects[1].type: unknown value "shpere"; did you mean "sphere"?)"},
          {R"("type": "mesh")", ": objects[1].file: this required key is missing"},
          {R"("type": "sphere", "center": [0, 0, 0], "radus": 1)",
           R"(: objects[1].radus: unknown key; did you mean "radius"?)"},
          {R"("type": "sphere", "center": [0, 0, 0])",
           ": objects[1].radius: this required key is missing"},
          {R"("type": "sphere", "center": [0, 0, 0], "radius": 0)",
           ": objects[1].radius: expected a magnitude"},
          {R"("type": "sphere", "center": [0, 0], "radius": 1)",
           ": objects[1].center: expected [x, y, z], found [0,0]"},
          {R"("type": "sphere", "center": [0, 0, 2e18], "radius": 1)",
           ": objects[1].center[2]: expected a number"},
          {R"("type": "sphere", "center": [0, 0, 0], "radius": 1, "material": "x")",
           R"(: objects[1].material: unknown material "x")"},
      });
}

TEST(ReadScene, ShapeErrorsGiveThePath) {
  expect_errors(
      R"({"objects": [{"type": )", "}]}",
      {
          {R"("quad", "corner": [0, 0, 0], "u": [1, 2, 3], "v": [-2, -4, -6])",
           ": objects[0].v: expected an edge that is not parallel"},
          {R"("quad", "corner": [0, 0, 0], "u": [0, 0, 0], "v": [1, 0, 0])",
           ": objects[0].u: expected a direction that is not zero"},
          {R"("box", "min": [0, 0, 0], "max": [1, 0, 1])",
           ": objects[0].max: expected a corner that is greater"},
          {R"("quad", "medium": {"density": 1, "albedo": 1})",
           ": objects[0].medium: a medium needs a closed shape"},
          {R"("plane", "medium": {"density": 1, "albedo": 1})",
           ": objects[0].medium: a medium needs a closed shape"},
          {R"("box", "min": [0, 0, 0], "max": [1, 1, 1], "medium": {"density": -1, "albedo": 1})",
           ": objects[0].medium.density: expected"},
      });
}

TEST(ReadScene, TransformErrorsGiveThePath) {
  expect_errors(
      R"({"objects": [{"type": "sphere", "center": [1, 0, 0], "radius": 1, "transform": [{)",
      "}]}]}",
      {
          {R"("scale": [1, 0, 1])", ": objects[0].transform[0].scale: this transform is singular"},
          {R"("matrix": [1,2,3,0, 4,5,6,0, 7,8,9,0, 0,0,0,1])",
           ": objects[0].transform[0].matrix: this transform is singular"},
          {R"("matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 5,6,7,1])",
           ": objects[0].transform[0].matrix: expected the last row"},
          {R"("scale": 2, "translate": [1, 0, 0])", ": objects[0].transform[0]: expected one of"},
          {R"("rotate": {"axis": [0, 0, 0], "degrees": 1})",
           ": objects[0].transform[0].rotate.axis: expected a direction"},
          {R"("scale": 1e18}, {"scale": 1e18)",
           ": objects[0]: its transform takes this object past the limit"},
          {R"("scale": [1, 1e-20, 1])", ": objects[0]: this object is thinner than the limit"},
      });
}

TEST(ReadScene, PartsMustSuitTheIntegrator) {
  expect_errors(
      "{", "}",
      {
          {R"("materials": {"m": {"type": "phong"}})",
           R"(: materials.m.type: "phong" needs "integrator": "whitted"; under "path", its counterpart is "principled")"},
          {R"("integrator": "whitted", "objects": [{"type": "sphere", "center": [0, 0, 0], "radius": 1, "medium": {"density": 1, "albedo": 1}}])",
           R"(: objects[0].medium: a medium needs "integrator": "path")"},
      });
}

TEST(ReadScene, GroupErrorsGiveThePath) {
  expect_errors(
      "{", "}",
      {
          {R"("objects": [{"type": "instance", "group": "tre"}], "groups": {"tree": []})",
           R"(: objects[0].group: unknown group "tre"; did you mean "tree"?)"},
          {R"("groups": {"a": [{"type": "instance", "group": "b"}], "b": [{"type": "instance", "group": "a"}]})",
           ": groups.b[0].group: this name closes a cycle"},
          {R"("groups": {"unused": [{"type": "mesh", "file": "a.obj", "scale": 2}]})",
           ": groups.unused[0].scale: unknown key"},
          {R"("objects": [{"type": "mesh", "file": "a.fbx"}])",
           ": objects[0].file: a.fbx: expected one of the extensions .obj, .ply, .gltf, .glb"},
          {R"("objects": [{"type": "particles", "file": "a.xyz"}])",
           ": objects[0].file: a.xyz: cannot read"},
      });
}

TEST(ReadScene, GroupsThatNestTooDeepOrUnfoldTooFarAreRefusedAtOnce) {
  const auto chain = [](int length, int uses) {
    std::string table = R"("g1": [{"type": "sphere", "center": [0, 0, 0], "radius": 1}])";
    for (int i = 2; i <= length; ++i) {
      const std::vector inner(uses,
                              fmt::format(R"({{"type": "instance", "group": "g{}"}})", i - 1));
      table += fmt::format(R"(, "g{}": [{}])", i, fmt::join(inner, ","));
    }
    return parse(
        fmt::format(R"({{"groups": {{{}}}, "objects": [{{"type": "instance", "group": "g{}"}}]}})",
                    table, length));
  };
  EXPECT_EQ(chain(64, 1).size(), 1);
  EXPECT_THAT(error_from([&] { chain(65, 1); }), testing::HasSubstr("deeper than the limit of 64"));
  EXPECT_THAT(error_from([&] { chain(60, 2); }),
              testing::HasSubstr("more than the limit of 10000000 placed objects"));
}

TEST(ReadScene, LightErrorsGiveThePath) {
  expect_errors(
      R"({"lights": [{"intensity": 1, "type": )", "}]}",
      {
          {R"("point")", ": lights[0].position: this required key is missing"},
          {R"("directional", "direction": [0, 0, 0])",
           ": lights[0].direction: expected a direction"},
          {R"("spot", "position": [0, 0, 0], "direction": [0, 1, 0], "inner_angle": 30, "outer_angle": 20)",
           ": lights[0].outer_angle: expected an angle no less"},
      });
}

TEST(ReadScene, TextureErrorsGiveThePath) {
  expect_errors(
      R"({"textures": {"a": )", "}}",
      {
          {R"({"type": "checker", "even": 0, "odd": {"type": "checker", "even": "a", "odd": 1}})",
           ": textures.a.odd.even: this name closes a cycle"},
          {R"({"type": "checker", "even": 0, "odd": "b"})",
           R"(: textures.a.odd: unknown texture "b")"},
          {R"({"type": "checker", "size": 0, "even": 0, "odd": 1})",
           ": textures.a.size: expected a number"},
          {R"({"type": "image", "file": "missing.png"})",
           ": textures.a.file: missing.png: cannot read: No such file"},
          {R"({"type": "image", "file": "maps\new.png"})",
           ": textures.a.file: expected a file's name in quotes, with /"},
          {R"(2}, "materials": {"m": {"type": "metal", "albedo": "a"})",
           ": materials.m.albedo: expected a texture with values up to 1"},
      });
}

TEST(ReadScene, NamedTexturesNestUpToTheLimitInLinearTime) {
  const auto chain = [](int length) {
    std::string table = R"("t0": 0.5)";
    for (int i = 1; i <= length; ++i) {
      table += fmt::format(R"(, "t{0}": {{"type": "checker", "even": "t{1}", "odd": "t{1}"}})", i,
                           i - 1);
    }
    return parse(fmt::format(R"({{"textures": {{{}}}}})", table));
  };
  EXPECT_EQ(chain(64).textures.size(), 64);
  for (const int length : {65, 20'000}) {
    EXPECT_THAT(error_from([&] { chain(length); }),
                testing::HasSubstr("deeper than the limit of 64"));
  }
}

TEST(ReadScene, MaterialErrorsGiveThePathEvenIfUnused) {
  expect_errors(
      R"({"materials": {"m": {"type": )", "}}}",
      {
          {R"("lambertian", "albedo": [255, 0, 0])",
           ": materials.m.albedo[0]: expected a number from 0 to 1"},
          {R"("lambertian", "albedo": 1, "fuzz": 0)", ": materials.m.fuzz: unknown key"},
          {R"("metal", "albedo": 1, "fuzz": 1.5)",
           ": materials.m.fuzz: expected a number from 0 to 1"},
          {R"("dielectric", "ior": 0)", ": materials.m.ior: expected a number"},
          {R"("emissive", "radiance": 1e39)", ": materials.m.radiance: expected a number"},
          {R"("emissive", "radiance": 1, "two_sided": 1)",
           ": materials.m.two_sided: expected true or false"},
      });
}

}  // namespace
}  // namespace raykiln::test
