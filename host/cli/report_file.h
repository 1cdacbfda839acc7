#pragma once

#include <nlohmann/json.hpp>
#include <optional>

#include "host/file/output_file.h"
#include "host/input/error.h"
#include "host/load/read_scene.h"

namespace raykiln {

/// A JSON file that the user may have asked for. Its path is checked before the work starts.
class ReportFile {
 public:
  using Json = nlohmann::ordered_json;

  explicit ReportFile(const std::filesystem::path& path) {
    if (path.empty()) return;
    // With its name forgotten, the flag takes the first scene's.
    if (!OutputFile::is_stream(path) && is_regular_file(status_of(path)) && holds_scene(path)) {
      throw InputError("{}: the report would replace this scene; choose another name",
                       path.string());
    }
    file_.emplace(path);
  }

  void save(const Json& report) {
    if (!file_) return;
    // A file's name need not be UTF-8, but JSON must.
    file_->write(report.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
    file_->commit();
  }

 private:
  std::optional<OutputFile> file_;
};

}  // namespace raykiln
