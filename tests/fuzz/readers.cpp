// libFuzzer targets for the readers. RAYKILN_FUZZ_READER picks one; scripts/fuzz runs them.

#include <cstdlib>
#include <functional>
#include <map>

#include "host/file/gzip.h"
#include "host/image/image_file.h"
#include "host/image/netpbm.h"
#include "host/input/error.h"
#include "host/load/read_scene.h"
#include "host/model/mtl.h"

namespace raykiln::test {
namespace {

using Reader = std::function<void(std::string_view, const ModelRequest&)>;

const Reader& chosen_reader() {
  static const std::map<std::string, Reader> readers{
      {"obj", read_obj},
      {"ply", read_ply},
      {"xyz", read_xyz},
      {"pdb", read_pdb},
      {"cif", read_cif},
      {"gro", read_gro},
      {"lammpstrj", read_lammps_dump},
      {"stl", read_stl},
      {"gz", [](std::string_view bytes,
                const ModelRequest& /*request*/) { gunzipped(std::string(bytes)); }},
      {"gltf", read_gltf},
      {"mtl",
       [](std::string_view bytes, const ModelRequest& request) {
         MtlLibrary library(request);
         library.parse(bytes, request.path.parent_path());
         library.look_of("a", bytes.size() % 2 == 0);
       }},
      {"ppm",
       [](std::string_view bytes, const ModelRequest& /*request*/) {
         if (is_netpbm(bytes)) static_cast<void>(decode_raster(bytes).to_image());
       }},
      {"json", [](std::string_view bytes,
                  const ModelRequest& request) { parse_scene(bytes, request.path); }},
  };
  static const char* const name =
      std::getenv("RAYKILN_FUZZ_READER");  // NOLINT(concurrency-mt-unsafe)
  return readers.at(name != nullptr ? name : "obj");
}

}  // namespace
}  // namespace raykiln::test

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace raykiln;
  SceneDescription scene;
  ImageLibrary images(scene);
  try {
    test::chosen_reader()({reinterpret_cast<const char*>(data), size},
                          {"no folder/input", ModelRequest::Kind::either, scene, images, true, {}});
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer.
  }
  return 0;
}
