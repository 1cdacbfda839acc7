#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/wait.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tests/support/files.h"

namespace raykiln::test {

/// Runs shell commands as a user would, in a folder of their own with `raykiln` on the PATH.
class Program : public testing::Test {
 protected:
  struct Outcome {
    int code;
    std::string out, err;
  };

  Program() {
    folder_.write("ball.json", R"({"image": {"width": 32, "height": 16, "spp": 4},
      "camera": {"from": [0, 0, 5], "at": [0, 0, 0]},
      "objects": [{"type": "sphere", "center": [0, 0, 0], "radius": 1}]})");
  }

  [[nodiscard]] const TemporaryFolder& folder() const { return folder_; }

  /// `$SCENES` holds the shipped scenes.
  [[nodiscard]] Outcome run(std::string_view commands) const {
    logs_.write("script", fmt::format("PATH=\"{}:$PATH\"; SCENES=\"{}\"; cd \"{}\"\n{}",
                                      (install_root() / "bin").string(), scenes_folder().string(),
                                      (folder_ / "").string(), commands));
    const std::string shell =
        fmt::format("cd '{}' && bash script >out 2>err", (logs_ / "").string());
    const int status = std::system(shell.c_str());  // NOLINT(concurrency-mt-unsafe)
    return {WEXITSTATUS(status), logs_.read("out"), logs_.read("err")};
  }

  /// Returns standard output.
  std::string succeed(std::string_view commands) const {  // NOLINT(modernize-use-nodiscard)
    const Outcome outcome = run(commands);
    EXPECT_EQ(outcome.code, 0) << commands << "\n" << outcome.err;
    return outcome.out;
  }

  /// Expects one line of error, and no file made or removed.
  void expect_failure(std::string_view commands, int code, const std::string& message) const {
    SCOPED_TRACE(commands);
    const auto before = folder_.names();
    const Outcome outcome = run(commands);
    EXPECT_EQ(outcome.code, code);
    EXPECT_THAT(outcome.err, testing::HasSubstr(message));
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
    EXPECT_EQ(folder_.names(), before);
  }

  [[nodiscard]] nlohmann::json read_json(std::string_view name) const {
    return nlohmann::json::parse(folder_.read(name));
  }

 private:
  TemporaryFolder folder_, logs_;
};

}  // namespace raykiln::test
