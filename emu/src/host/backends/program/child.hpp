// One start of a program, with all its input known beforehand.
#pragma once

#include <bitoracle/emulator.hpp>

#include <sys/types.h>

#include <optional>

namespace bitoracle {

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { reset(); }

  int get() const { return number_; }
  void reset(int number = -1);

 private:
  int number_;
};

struct Pipe {
  Pipe();
  Descriptor from;
  Descriptor to;
};

// A process group whose members are killed when this ends, or when this process does, however it
// does. Its leader only waits for that.
class ProcessGroup {
 public:
  ProcessGroup();
  ProcessGroup(const ProcessGroup&) = delete;
  ProcessGroup& operator=(const ProcessGroup&) = delete;
  ~ProcessGroup();

  pid_t id() const { return leader_; }

 private:
  Pipe lifeline_;
  pid_t leader_;
};

class Child {
 public:
  // Throws InputError if the program cannot be started. `input` must outlive this.
  Child(const std::vector<std::string>& command, std::string_view input,
        const ProgramOptions& options, bool shows_errors);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  // Feeds it meanwhile. Gives 0 once it has ended, has hung or is interrupted.
  std::size_t read(std::span<char> into);

  // It has hung if it neither takes input nor ends within this time.
  void allow(std::chrono::milliseconds time) {
    deadline_ = std::chrono::steady_clock::now() + time;
  }

  // As waitpid gives it; none while it runs.
  std::optional<int> status() const { return status_; }
  const std::string& last_error_output() const { return error_output_; }

 private:
  void feed();
  void take_error_output();

  const ProgramOptions& options_;
  bool shows_errors_;
  std::string_view input_;
  ProcessGroup group_;  // before the pipes, so that its leader holds none of them
  Pipe in_;
  Pipe out_;
  Pipe errors_;
  pid_t id_ = 0;
  std::optional<int> status_;
  std::chrono::steady_clock::time_point deadline_;
  std::string error_output_;
  std::size_t last_count_ = 0;  // of bytes that were read
};

}  // namespace bitoracle
