#include "host/render/sample_budget.h"

#include <gtest/gtest.h>

namespace raykiln::test {
namespace {

/// Spends a budget against a clock that only counts what the work costs.
struct Rehearsal {
  Rect window;
  TimeLimit limit;
  Cost cost;
  double pilot_error = 1;  // Its guess over the truth.

  double seconds = 0, pilot_seconds = 0;
  uint32_t samples = 0;
  int rounds = 0;

  Rehearsal run() {
    SampleBudget budget(
        limit, window, [this] { return seconds; },
        [this](uint32_t row_step, uint32_t spp) {
          pilot_seconds = seconds += cost.seconds_per_sample * spp / row_step;
          return Cost{pilot_error * cost.seconds_per_sample, cost.seconds_to_write};
        });
    for (Goal goal{0, 0}; goal.is_final == 0; ++rounds) {
      goal = budget.next(samples);
      EXPECT_GT(goal.samples, samples);
      EXPECT_TRUE(goal.is_final != 0 || goal.samples % samples_per_group == 0);
      const uint32_t added = goal.samples - std::exchange(samples, goal.samples);
      seconds += added * cost.seconds_per_sample;
      budget.record_round(added, added * cost.seconds_per_sample);
    }
    seconds += cost.seconds_to_write;
    return *this;
  }
};

TEST(SampleBudget, RoundsMakeUpForAWrongGuess) {
  for (const double pilot_error : {0.55, 1.0, 3.0}) {
    for (const double seconds_per_sample : {1e-5, 0.003, 0.1}) {
      const Rehearsal result =
          Rehearsal{{0, 0, 4096, 4096}, {60}, {seconds_per_sample, 2}, pilot_error}.run();
      EXPECT_NEAR(result.seconds, 60, 0.2);
      EXPECT_LT(result.rounds, 8);
      EXPECT_LT(result.pilot_seconds, 3);
    }
  }
}

TEST(SampleBudget, ALargeImageTakesOneRoundOnThePilotsWord) {
  const Rehearsal result = Rehearsal{{0, 0, 4097, 4096}, {3600}, {10, 100}}.run();
  EXPECT_EQ(result.rounds, 1);
  EXPECT_NEAR(result.seconds, 3595, 5);
  EXPECT_LT(result.pilot_seconds, 36);
}

TEST(SampleBudget, AResumedRenderExpectsToKeepItsPace) {
  SampleBudget budget({60}, {0, 0, 800, 450}, [] { return 15.0; }, {});
  budget.resume({160, 0}, 100);
  EXPECT_EQ(budget.expected_samples(), 400);
}

TEST(SampleBudget, GivesAtLeastOneSampleAndAtMostThoseAskedFor) {
  EXPECT_EQ((Rehearsal{{0, 0, 800, 450}, {0.001}, {5, 1}}.run().samples), 1);
  const Rehearsal capped = Rehearsal{{0, 0, 800, 450}, {3600, 37}, {0.01, 0}}.run();
  EXPECT_EQ(capped.samples, 37);
  EXPECT_LT(capped.pilot_seconds, 0.01);
  EXPECT_EQ((Rehearsal{{0, 0, 1, 1}, {1e9}, {1e-9, 0}}.run().samples), (1U << 31) - 1);
}

}  // namespace
}  // namespace raykiln::test
