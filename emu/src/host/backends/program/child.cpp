#include "backends/program/child.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <thread>

namespace bitoracle {
namespace {

[[noreturn]] void throw_system_error(std::string_view action) {
  throw BackendError(fmt::format("cannot {}: {}", action, std::strerror(errno)));
}

void reap(pid_t id) {
  while (::waitpid(id, nullptr, 0) < 0 && errno == EINTR) {
  }
}

// 0 if there is nothing now. Closes the pipe at its end.
std::size_t read_some(Descriptor& pipe, std::span<char> into) {
  const ssize_t count = pipe.get() < 0 ? -1 : ::read(pipe.get(), into.data(), into.size());
  if (count == 0) pipe.reset();
  return count < 0 ? 0 : static_cast<std::size_t>(count);
}

}  // namespace

void Descriptor::reset(int number) {
  if (number_ >= 0) ::close(number_);
  number_ = number;
}

Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error("make a pipe");
  from.reset(ends[0]);
  to.reset(ends[1]);
}

ProcessGroup::ProcessGroup() : leader_(::fork()) {
  if (leader_ < 0) throw_system_error("start a process");
  ::setpgid(leader_, 0);  // on both sides, since either may come first
  if (leader_ > 0) return;
  sigset_t all{};
  ::sigfillset(&all);
  ::sigprocmask(SIG_BLOCK, &all, nullptr);
  lifeline_.to.reset();
  char nothing = 0;
  if (::read(lifeline_.from.get(), &nothing, 1) == 0) ::kill(-::getpid(), SIGKILL);
  ::_exit(0);
}

ProcessGroup::~ProcessGroup() {
  ::kill(-leader_, SIGKILL);
  reap(leader_);
}

Child::Child(const std::vector<std::string>& command, std::string_view input,
             const ProgramOptions& options, bool shows_errors)
    : options_(options), shows_errors_(shows_errors), input_(input) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);

  posix_spawn_file_actions_t actions{};
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_adddup2(&actions, in_.from.get(), STDIN_FILENO);
  ::posix_spawn_file_actions_adddup2(&actions, out_.to.get(), STDOUT_FILENO);
  ::posix_spawn_file_actions_adddup2(&actions, errors_.to.get(), STDERR_FILENO);
  posix_spawnattr_t attributes{};
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  ::posix_spawnattr_setpgroup(&attributes, group_.id());
  const int error = ::posix_spawnp(&id_, words[0], &actions, &attributes, words.data(), environ);
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw CannotStart(
        fmt::format("cannot start '{}': {}", printable(command[0]), std::strerror(error)));

  // The reading end of its input stays open here, so that writing never raises SIGPIPE.
  out_.to.reset();
  errors_.to.reset();
  for (const Descriptor* ours : {&in_.to, &out_.from, &errors_.from})
    ::fcntl(ours->get(), F_SETFL, O_NONBLOCK);
  allow(options.deadline);
}

Child::~Child() {
  if (status_) return;
  // It may have made a group of its own.
  ::kill(-id_, SIGKILL);
  ::kill(id_, SIGKILL);
  reap(id_);
}

void Child::feed() {
  if (!input_.empty()) {
    const ssize_t count = ::write(in_.to.get(), input_.data(), input_.size());
    if (count <= 0) return;
    input_.remove_prefix(static_cast<std::size_t>(count));
    allow(options_.deadline);
  }
  if (input_.empty()) in_.to.reset();
}

void Child::take_error_output() {
  constexpr std::size_t most_kept = 2048;
  std::array<char, 1 << 16> chunk;  // all that a pipe holds
  const std::string_view bytes(chunk.data(), read_some(errors_.from, chunk));
  if (shows_errors_ && !bytes.empty()) options_.on_error_output(bytes);
  error_output_.append(bytes);
  error_output_.erase(0, error_output_.size() - std::min(error_output_.size(), most_kept));
}

// Its own children may keep the pipes open, so the end of the output is not what counts.
std::size_t Child::read(std::span<char> into) {
  // To wake for each line of a program that does not buffer would slow that program down.
  constexpr std::size_t few_bytes = 4096;
  if (last_count_ > 0 && last_count_ < few_bytes)
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  while (!options_.is_interrupted() && std::chrono::steady_clock::now() < deadline_) {
    if (int status = 0; !status_ && ::waitpid(id_, &status, WNOHANG) == id_) status_ = status;
    feed();
    take_error_output();
    if (last_count_ = read_some(out_.from, into); last_count_ > 0 || status_) return last_count_;
    std::array<pollfd, 3> waits{{{in_.to.get(), POLLOUT, 0},
                                 {out_.from.get(), POLLIN, 0},
                                 {errors_.from.get(), POLLIN, 0}}};
    ::poll(waits.data(), waits.size(), out_.from.get() < 0 ? 1 : 50);
  }
  return 0;
}

}  // namespace bitoracle
