#include "os/files.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

#include "gridreach/error.hpp"
#include "map/notify.hpp"
#include "map/words.hpp"

namespace gridreach::os {
namespace {

using detail::cat;

[[noreturn]] void fail(std::string_view name, const char* verb, int code = errno) {
  throw InputError(cat(name, ": cannot be ", verb, ": ", std::generic_category().message(code)));
}

// Repeats a call that a signal interrupted, after giving the listener its chance to cancel.
template <class Call>
std::size_t transfer(std::string_view name, const char* verb, const Call& call) {
  for (;;) {
    const ssize_t count = call();
    if (count >= 0) return static_cast<std::size_t>(count);
    if (errno != EINTR) fail(name, verb);
    detail::progress("waiting", 0, 0);
  }
}

// The temporary files that a signal handler must remove.
std::array<std::atomic<const char*>, 64> unfinished;

void swap_unfinished(const char* old_entry, const char* new_entry) {
  for (auto& slot : unfinished) {
    if (const char* expected = old_entry; slot.compare_exchange_strong(expected, new_entry)) return;
  }
}

extern "C" void remove_unfinished_and_die(int signal_number) {
  for (const auto& slot : unfinished) {
    if (const char* path = slot.load(); path != nullptr) unlink(path);
  }
  std::signal(signal_number, SIG_DFL);
  std::raise(signal_number);
}

}  // namespace

InputFile::InputFile(const std::filesystem::path& path)
    : name_(path == "-" ? "standard input" : path.string()),
      descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  struct stat status{};
  if (descriptor_ < 0 || fstat(descriptor_, &status) != 0) fail(name_, "read");
  if (S_ISREG(status.st_mode) && status.st_size > 0 && lseek(descriptor_, 0, SEEK_CUR) == 0) size_ = status.st_size;
}

InputFile::~InputFile() { ::close(descriptor_); }

std::size_t InputFile::read_at(std::uint64_t offset, void* bytes, std::size_t count) const {
  std::size_t done = 0;
  for (std::size_t some = 1; done < count && some > 0; done += some) {
    some = transfer(name_, "read", [&] {
      return pread(descriptor_, static_cast<char*>(bytes) + done, count - done, static_cast<off_t>(offset + done));
    });
  }
  return done;
}

std::size_t InputFile::read_next(void* bytes, std::size_t count) const {
  return transfer(name_, "read", [&] { return read(descriptor_, bytes, count); });
}

OutputFile::OutputFile(const std::filesystem::path& path) : name_(path.string()) {
  std::error_code failure;
  const std::filesystem::path target = std::filesystem::weakly_canonical(path, failure);  // through a symbolic link
  if (failure) fail(name_, "written", failure.value());
  target_ = target.string();
  struct stat status{};
  const bool exists = stat(target_.c_str(), &status) == 0;
  if (exists && !S_ISREG(status.st_mode)) throw InputError(name_ + ": cannot be written: it is not an ordinary file");
  if (exists && access(target_.c_str(), W_OK) != 0) fail(name_, "written");
  static std::atomic<int> serial = 0;
  while (descriptor_ < 0) {
    temporary_ = (target.parent_path() / cat(".gridreach-", getpid(), '-', serial++, ".part")).string();
    swap_unfinished(nullptr, temporary_.c_str());
    descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor_ >= 0) break;
    swap_unfinished(temporary_.c_str(), nullptr);
    if (errno != EEXIST) fail(name_, "written");
  }
  if (exists) fchmod(descriptor_, status.st_mode & 0777);
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
  unlink(temporary_.c_str());  // gone already if committed
  swap_unfinished(temporary_.c_str(), nullptr);
}

void OutputFile::write_at(std::uint64_t offset, std::string_view bytes) {
  while (!bytes.empty()) {
    const std::size_t some = transfer(
        name_, "written", [&] { return pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset)); });
    bytes.remove_prefix(some);
    offset += some;
  }
  size_ = std::max(size_, offset);
}

void OutputFile::close() {
  if (descriptor_ >= 0 && ::close(std::exchange(descriptor_, -1)) != 0) fail(name_, "written");
}

void OutputFile::commit() {
  close();
  if (rename(temporary_.c_str(), target_.c_str()) != 0) fail(name_, "written");
}

void clean_up_on_signals() {
  for (const int signal_number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
    if (std::signal(signal_number, remove_unfinished_and_die) == SIG_IGN) std::signal(signal_number, SIG_IGN);
  }
  std::signal(SIGXFSZ, SIG_IGN);  // so that a cap on file size is an error like a full disk
}

std::optional<Terminal> terminal(Stream stream) {
  winsize size{};
  if (ioctl(static_cast<int>(stream), TIOCGWINSZ, &size) != 0) return std::nullopt;
  return size.ws_col > 0 && size.ws_row > 0 ? Terminal{size.ws_col, size.ws_row} : Terminal{80, 24};
}

void write_to(Stream stream, std::string_view text) {
  while (!text.empty()) {
    text.remove_prefix(transfer(stream == Stream::out ? "standard output" : "standard error", "written",
                                [&] { return write(static_cast<int>(stream), text.data(), text.size()); }));
  }
}

}  // namespace gridreach::os
