// Catches a signal while any thread is inside `run`, and leaves the host's handler alone otherwise.
#pragma once

#include <csetjmp>
#include <csignal>
#include <mutex>

namespace bitoracle {

template <int Signal>
class SignalTrap {
 public:
  SignalTrap() {
    const std::lock_guard lock(mutex_);
    struct sigaction action {};
    action.sa_handler = on_signal;
    action.sa_flags = SA_NODEFER;  // so the jump need not restore a mask, which takes a system call
    if (users_++ == 0) ::sigaction(Signal, &action, &previous_);
  }
  SignalTrap(const SignalTrap&) = delete;
  SignalTrap& operator=(const SignalTrap&) = delete;
  ~SignalTrap() {
    landing_ = nullptr;
    const std::lock_guard lock(mutex_);
    if (--users_ == 0) ::sigaction(Signal, &previous_, nullptr);
  }

  // False if the signal came. No destructor inside `work` has then run.
  template <class Work>
  bool run(const Work& work) {
    if (sigsetjmp(own_landing_, 0) != 0) return false;
    landing_ = &own_landing_;
    work();
    return true;
  }

 private:
  static void on_signal(int) {
    if (landing_ != nullptr) siglongjmp(*landing_, 1);
    // Not ours: the instruction runs again and meets the earlier handler.
    ::sigaction(Signal, &previous_, nullptr);
  }

  sigjmp_buf own_landing_{};
  static inline thread_local sigjmp_buf* landing_ = nullptr;
  static inline std::mutex mutex_;
  static inline unsigned users_ = 0;
  static inline struct sigaction previous_ {};
};

}  // namespace bitoracle
