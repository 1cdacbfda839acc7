#pragma once

namespace raykiln {

/// From here on, SIGINT, SIGTERM and SIGHUP only ask the work to stop, so that it can save its
/// checkpoint and remove its unfinished files.
void defer_stop_signals();

/// The signal that asked, or zero.
int stop_signal();

inline bool was_asked_to_stop() { return stop_signal() != 0; }

/// Throws if one has.
void stop_if_asked();

}  // namespace raykiln
