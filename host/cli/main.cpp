#include "host/cli/program.h"

int main(int argc, char** argv) {
  try {
    return raykiln::run_program(argc, argv);
  } catch (const std::exception& failure) {
    return raykiln::report_failure(failure);
  }
}
