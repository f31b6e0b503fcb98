#include "interruption.hpp"

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "commands.hpp"

namespace upwell::cli {
namespace {

std::atomic<bool> ask_first = false;

std::stop_source& stop_source() {
  static std::stop_source source;
  return source;
}

}  // namespace

void watch_for_interruption() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  // A closed terminal too, but not under nohup: a blocked signal would arrive even though it is ignored.
  if (struct sigaction hangup{}; sigaction(SIGHUP, nullptr, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
    sigaddset(&signals, SIGHUP);
  // A handler may not request a stop, so every thread blocks the signals and one waits for them.
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread([signals, source = stop_source()] {
    for (int received = 0; sigwait(&signals, &received) == 0;) {
      if (!ask_first) std::_Exit(interrupted);
      source.request_stop();
    }
  }).detach();
}

std::stop_token ask_before_interrupting() {
  ask_first = true;
  return stop_source().get_token();
}

}  // namespace upwell::cli
