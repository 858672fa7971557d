#include "progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

namespace bitoracle::cli {
namespace {

std::atomic<bool> interrupt_seen = false;

}  // namespace

void catch_interrupt() {
  struct sigaction action {};
  action.sa_handler = [](int) { interrupt_seen = true; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  ::sigaction(SIGINT, &action, nullptr);
}

bool was_interrupted() { return interrupt_seen; }

void Progress::operator()(std::string_view pass, std::uint64_t done, std::uint64_t total) {
  if (done == 0 || done == total) {
    if (last_shown_ != start_) fmt::print(stderr, "\r\x1b[K");
    *this = {};
    return;
  }
  static const bool is_seen = ::isatty(STDERR_FILENO) != 0;
  if (!is_seen || Clock::now() - last_shown_ < std::chrono::milliseconds(500)) return;
  last_shown_ = Clock::now();
  const double fraction = static_cast<double>(done) / static_cast<double>(total);
  const double seconds = std::chrono::duration<double>(last_shown_ - start_).count();
  fmt::print(stderr, "\r  {}: {:.0f}%, {:.0f} s left\x1b[K", pass, 100 * fraction,
             seconds / fraction - seconds);
}

}  // namespace bitoracle::cli
