#include <bitoracle/case_file.hpp>

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

namespace bitoracle {

ReadBytes read_from_file(const std::string& path) {
  const int opened = path == "-" ? STDIN_FILENO : ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (opened < 0) throw InputError(path + ": cannot open: " + std::strerror(errno));
  const std::shared_ptr<void> closer(nullptr, [opened, is_ours = path != "-"](void*) {
    if (is_ours) ::close(opened);
  });
  return [opened, closer](std::span<char> into) {
    ssize_t count = 0;
    do {
      count = ::read(opened, into.data(), into.size());
    } while (count < 0 && errno == EINTR);
    if (count < 0) throw InputError(std::string("cannot read: ") + std::strerror(errno));
    return static_cast<std::size_t>(count);
  };
}

CaseReader::CaseReader(const std::string& path, OnHeader on_header)
    : CaseReader(path == "-" ? "<stdin>" : path, read_from_file(path), std::move(on_header)) {}

}  // namespace bitoracle
