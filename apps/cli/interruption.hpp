/// Ctrl-C, SIGTERM and SIGHUP.
#pragma once

#include <stop_token>

namespace upwell::cli {

/// From here on they end the program at once, with status 130. Call it before any thread is started.
void watch_for_interruption();

/// From here on they only request a stop, so that files can be finished.
std::stop_token ask_before_interrupting();

}  // namespace upwell::cli
