#pragma once

#include <png.h>

#include <new>

namespace raykiln {

/// Owns libpng's pair of structures, and turns its errors into `Failure`.
template <auto Create, auto Destroy, class Failure>
struct PngCodec {
  png_structp png = Create(PNG_LIBPNG_VER_STRING, nullptr, throw_error, ignore_warning);
  png_infop info = png_create_info_struct(png);

  PngCodec() {
    if (info == nullptr) throw std::bad_alloc();
  }
  PngCodec(const PngCodec&) = delete;
  PngCodec& operator=(const PngCodec&) = delete;
  ~PngCodec() { Destroy(&png, &info); }

 private:
  /// libpng asks only that this not return, so an exception serves in place of longjmp.
  [[noreturn]] static void throw_error(png_structp /*png*/, png_const_charp message) {
    throw Failure("PNG error: {}", message);
  }

  static void ignore_warning(png_structp /*png*/, png_const_charp /*message*/) {}
};

}  // namespace raykiln
