#include "judge/finder/solution.hpp"

#include <cstdlib>

#include "base/spelling.hpp"
#include "formats/text/text.hpp"
#include "judge/finder/compilers.hpp"
#include "judge/finder/start.hpp"
#include "judge/language.hpp"

namespace gridreach::judge {
namespace {

using namespace detail;

// Java ignores the system's stack limit, so it is set through this variable. The launcher then prints a note on
// standard error.
constexpr const char* java_options = "JDK_JAVA_OPTIONS";
constexpr std::string_view java_note = "NOTE: Picked up JDK_JAVA_OPTIONS";

Runtime runtime_named_in(std::string_view command) {
  for (const std::string_view word : split_words(command)) {
    const std::string_view program = word.substr(word.find_last_of("/\\") + 1);
    if (program == "java") return Runtime::java;
    if (program.starts_with("python") || program.starts_with("pypy") || program.ends_with(".py"))
      return Runtime::python;
  }
  return Runtime::native;
}

}  // namespace

Solution::Solution(const std::string& given) : command_{.line = given} {
  if (trim(given).empty())
    throw UsageError(say("{0} takes the file or the command that runs your solution, as in {1}",
                         "{0} 뒤에는 {1}처럼 풀이 파일이나 실행 명령을 씁니다", option("test"),
                         option("test", "main.cpp")));
  if (is_source(given)) {
    command_ = compile(given, folder_.emplace().path());
  }
  const char* own_options = std::getenv(java_options);
  command_.variables[java_options] = cat("-Xss512m ", own_options != nullptr ? own_options : "");
  runtime_ = runtime_named_in(command_.line);
  // Limit the memory, so that a runaway queue cannot exhaust the machine. Java has its own limit, and an arbitrary
  // command line is left unlimited.
  if (folder_ && runtime_ != Runtime::java) command_.most_bytes = std::size_t{2} << 30;
}

os::Run Solution::run(std::string_view input, double most_seconds, std::size_t most_output) const {
  os::Run run = run_or_fail(command_, input, most_seconds, most_output);
  if (run.errors.starts_with(java_note)) run.errors.erase(0, run.errors.find('\n') + 1);
  return run;
}

void Solution::require_start(const os::Run& run) const {
  if (!folder_) judge::require_start(command_.line, run);
}

}  // namespace gridreach::judge
