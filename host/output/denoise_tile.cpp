#include "host/output/denoise_tile.h"

#include <fstream>
namespace raykiln {
void denoise_tile(Denoiser&, Size, float, std::span<DevelopedPixel> pixels) {
  std::ofstream f(std::getenv("DUMP"));
  for (auto& p : pixels) {
    std::array<Vec3, 4> v{p.color, p.guides.albedo.unpack(), p.guides.unpacked_normal(),
                          Vec3::all(p.deviation)};
    f.write((char*)&v, sizeof v);
  }
}
}  // namespace raykiln
