#pragma once

#include "host/film/film_span.h"
#include "host/image/display.h"
#include "physics/film/develop.h"

namespace raykiln {

/// What a film gathers, and how that becomes an output's pixels.
struct FilmFormat {
  PixelType type{.is_float = true};
  Display display{};
  bool keeps_samples = false;  ///< Its spans then stay records to the end.
  bool is_denoised = false;
  bool is_adaptive = false;

  /// Kept samples may be denoised later.
  [[nodiscard]] bool has_guides() const { return keeps_samples || is_denoised; }
  [[nodiscard]] bool has_statistics() const { return has_guides() || is_adaptive; }

  /// While a back end works on it.
  [[nodiscard]] RecordLayout layout() const {
    return {type.layers, has_statistics(), has_statistics()};
  }

  /// Records are stored without their open groups where there are none.
  [[nodiscard]] RecordLayout closed_layout() const { return {type.layers, has_statistics()}; }

  /// Of a finished span.
  [[nodiscard]] PixelType finished_type() const {
    return is_denoised ? PixelType{true, type.layers, true} : type;
  }

  /// A loaded span of records as finished pixels.
  [[nodiscard]] FilmSpan develop(const FilmSpan& records, PixelType to) const;
};

}  // namespace raykiln
