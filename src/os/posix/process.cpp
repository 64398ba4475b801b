#include "os/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <system_error>
#include <utility>

#include "os/posix/checked.hpp"
#include "os/posix/children.hpp"

extern "C" char** environ;  // NOLINT(readability-redundant-declaration): macOS has it in no header

namespace gridreach::os {
namespace {

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(checked(number)) { fcntl(number_, F_SETFD, FD_CLOEXEC); }
  ~Descriptor() { close(number_); }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  operator int() const { return number_; }  // NOLINT(google-explicit-constructor): it stands for the number

 private:
  int number_;
};

// This process keeps both ends open, so it detects the end of the command by its exit, and not by end-of-file.
class Pipe {
 public:
  Pipe() : Pipe(open_ends()) {}
  // Returns the bytes that have arrived, up to the pipe's capacity.
  [[nodiscard]] std::string take() const {
    std::array<char, 1 << 16> bytes;
    return {bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(read(read_end, bytes.data(), bytes.size()), 0))};
  }
  Descriptor read_end, write_end;

 private:
  explicit Pipe(std::array<int, 2> ends) : read_end(ends[0]), write_end(ends[1]) {
    fcntl(read_end, F_SETFL, O_NONBLOCK);
  }
  static std::array<int, 2> open_ends() {
    std::array<int, 2> ends{};
    checked(pipe(ends.data()));
    return ends;
  }
};

constexpr std::array ending_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT};

extern "C" void wake_up_handler(int /*signal_number*/) {}

// While this object exists, SIGCHLD and the signals that would end this program are blocked.
class HeldSignals {
 public:
  HeldSignals() {
    std::signal(SIGCHLD, wake_up_handler);  // if it were ignored, the shell's status would be lost too
    sigset_t held{};
    sigaddset(&held, SIGCHLD);
    for (const int number : ending_signals) {
      struct sigaction action{};
      if (sigaction(number, nullptr, &action) == 0 && action.sa_handler != SIG_IGN) sigaddset(&held, number);
    }
    sigprocmask(SIG_BLOCK, &held, &before_);
  }
  ~HeldSignals() { sigprocmask(SIG_SETMASK, &before_, nullptr); }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;

 private:
  sigset_t before_{};
};

// Waits until a child exits or a pipe has data, for at most 50 ms. The signals must be blocked.
void wait_for_exit_or_output(const Pipe& output, const Pipe& errors) {
  sigset_t signals{};
  sigpending(&signals);
  // The signal itself is delivered during stack unwinding, after the child processes have been killed.
  if (std::ranges::any_of(ending_signals, [&](int number) { return sigismember(&signals, number) == 1; }))
    throw std::system_error(std::make_error_code(std::errc::interrupted));
  sigprocmask(SIG_BLOCK, nullptr, &signals);
  sigdelset(&signals, SIGCHLD);
  // macOS has no ppoll. A pipe whose number does not fit the set is read after the timeout.
  fd_set pipes{};
  int count = 0;
  for (const int end : {+output.read_end, +errors.read_end}) {
    if (end < 0 || end >= FD_SETSIZE) continue;
    FD_SET(end, &pipes);
    count = std::max(count, end + 1);
  }
  const timespec timeout{0, 50'000'000};
  pselect(count, &pipes, nullptr, nullptr, &timeout, &signals);
}

// A child inherits these limits. They do no harm to this process.
void set_limits_to_inherit() {
  const rlimit no_core_files{};
  setrlimit(RLIMIT_CORE, &no_core_files);
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  stack.rlim_cur = std::clamp<rlim_t>(512 << 20, stack.rlim_cur, stack.rlim_max);
  setrlimit(RLIMIT_STACK, &stack);
}

// The setup goes on the same line as the command, so that line numbers in the shell's messages match the user's.
std::string script_for(const Command& command) {
  std::string script = command.folder.empty() ? "" : "cd " + quoted(command.folder) + " || exit; ";
  for (const auto& [name, value] : command.variables) script += "export " + name + '=' + quoted(value) + "; ";
  if (command.most_bytes > 0) script += "ulimit -d " + std::to_string(command.most_bytes >> 10) + " 2> /dev/null; ";
  return script + command.line;
}

// The shell, which runs in its own session, and all the processes that it starts.
class ProcessTree {
 public:
  ProcessTree(const Command& command, std::array<int, 3> streams, Run& run) : run_(run), earlier_children_(children()) {
    prepare_for_child();
    set_limits_to_inherit();
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (int stream = 0; stream < 3; ++stream) posix_spawn_file_actions_adddup2(&files, streams[stream], stream);
    posix_spawnattr_t options;
    posix_spawnattr_init(&options);
    sigset_t none{}, all{};
    sigfillset(&all);
    posix_spawnattr_setsigmask(&options, &none);
    posix_spawnattr_setsigdefault(&options, &all);
    posix_spawnattr_setflags(&options, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    const std::string script = script_for(command);
    const std::array<const char*, 4> words{"sh", "-c", script.c_str(), nullptr};
    const int failure =
        posix_spawn(&shell_, "/bin/sh", &files, &options, const_cast<char* const*>(words.data()), environ);
    posix_spawnattr_destroy(&options);
    posix_spawn_file_actions_destroy(&files);
    if (failure != 0) throw std::system_error(failure, std::generic_category());
  }
  ~ProcessTree() {
    kill(-shell_, SIGKILL);  // the shell is not reaped yet, so its pid cannot have been reused
    rusage used{};
    wait4(shell_, nullptr, 0, &used);
    run_.peak_bytes = peak_bytes_of(used);
    for (bool found = true; std::exchange(found, false);) {
      for (const pid_t child : children()) {
        if (!earlier_children_.contains(child) && kill(child, SIGKILL) == 0)
          found = waitpid(child, nullptr, 0) == child || found;
      }
    }
  }
  ProcessTree(const ProcessTree&) = delete;
  ProcessTree& operator=(const ProcessTree&) = delete;

  // Returns whether the shell has ended, and if so records how it ended.
  [[nodiscard]] bool ended() const {
    siginfo_t info{};
    if (waitid(P_PID, shell_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) return false;
    constexpr int shell_signal_base = 128, last_signal = 31;
    const bool reported = info.si_code == CLD_EXITED && info.si_status > shell_signal_base &&
                          info.si_status <= shell_signal_base + last_signal;
    run_.end = info.si_code == CLD_EXITED && !reported ? Run::End::exited : Run::End::signalled;
    run_.code = info.si_status - (reported ? shell_signal_base : 0);
    return true;
  }

 private:
  Run& run_;
  std::set<pid_t> earlier_children_;
  pid_t shell_ = 0;
};

}  // namespace

Run run_command(const Command& command, std::string_view input, double most_seconds, std::size_t most_output) {
  const Descriptor file(nameless_file());
  for (std::size_t done = 0; done < input.size();) {
    done += checked(pwrite(file, &input[done], input.size() - done, static_cast<off_t>(done)));
  }
  // A command that memory-maps or reopens its input does not move the offset, but it does update the access time.
  const std::array<timespec, 2> never_accessed{{{0, 0}, {0, UTIME_OMIT}}};
  futimens(file, never_accessed.data());
  const Pipe output, errors;
  const HeldSignals held;
  Run run;
  {
    const ProcessTree processes(command, {file, output.write_end, errors.write_end}, run);
    const auto start = std::chrono::steady_clock::now();
    while (!processes.ended() && run.output.size() <= most_output) {
      if (run.seconds > most_seconds) {
        run.end = Run::End::out_of_time;
        break;
      }
      wait_for_exit_or_output(output, errors);
      run.output += output.take();
      run.add_errors(errors.take());
      run.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
  }
  for (std::string rest; run.output.size() <= most_output && !(rest = output.take()).empty();) run.output += rest;
  run.add_errors(errors.take());
  if (run.output.size() > most_output) run.end = Run::End::too_much_output;
  struct stat status{};
  run.read_input = lseek(file, 0, SEEK_CUR) > 0 || (fstat(file, &status) == 0 && status.st_atime != 0);
  return run;
}

std::string describe_signal(int signal_number) {
  return "signal " + std::to_string(signal_number) + " (" + strsignal(signal_number) + ')';
}

std::string quoted(const std::string& word) {
  std::string text = "'";
  for (const char c : word) text += c == '\'' ? "'\\''" : std::string(1, c);
  return text + '\'';
}

Tools tools() { return {.python = "python3", .program_here = "./solution"}; }

void enlarge_stack(const std::filesystem::path& /*program*/) {}

TemporaryFolder::TemporaryFolder() : held_signals_(std::make_shared<HeldSignals>()) {
  std::string name = std::filesystem::absolute(std::filesystem::temp_directory_path() / "gridreach-XXXXXX");
  if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category(), name);
  path_ = name;
}

}  // namespace gridreach::os
