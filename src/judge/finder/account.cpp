// Writes the finder's result as text for the user.
#include <algorithm>
#include <cmath>

#include "base/spelling.hpp"
#include "formats/text/text.hpp"
#include "judge/finder/compilers.hpp"
#include "judge/finder/excerpts.hpp"
#include "judge/finder/finder.hpp"
#include "judge/sketch.hpp"

namespace gridreach::judge {
namespace {

using namespace detail;
using Verdict = Trial::Verdict;

Allowance allowance_for(const Problem& problem, const Toolchain* toolchain) {
  const auto [seconds, megabytes, has_extra_time] = problem.allowance;
  if (problem.judge.english != baekjoon.english || toolchain == nullptr) return problem.allowance;
  return {has_extra_time ? toolchain->seconds.of(seconds) : seconds, toolchain->megabytes.of(megabytes)};
}

std::string compare_with_limits(const Problem& problem, const FinderResult& result) {
  const Allowance allowed = allowance_for(problem, result.toolchain);
  const auto megabytes = static_cast<Index>(std::ceil(static_cast<double>(result.peak_bytes) / (1 << 20)));
  std::string text =
      say("The slowest run took {0} s, and none held more than {1} MB. The judge's limits are {2} s and {3} MB",
          "가장 느린 실행은 {0}초, 메모리는 많아야 {1} MB였습니다. 채점 제한은 {2}초, {3} MB입니다",
          rounded(result.slowest, 2), megabytes, allowed.seconds, allowed.megabytes);
  if (allowed.seconds != problem.allowance.seconds || allowed.megabytes != problem.allowance.megabytes)
    text += say(" for {0}", "({0} 기준)", result.toolchain->name);
  text += ".\n";
  if (result.slowest > static_cast<double>(allowed.seconds))
    text += say("So it may be too slow there.\n", "시간 초과가 날 수 있습니다.\n");
  if (megabytes > allowed.megabytes)
    text += say("So it may take too much memory there.\n", "메모리 초과가 날 수 있습니다.\n");
  return text + say("That is only advice: the judge's machine and inputs differ from these.\n",
                    "채점 서버와 입력이 다르므로 참고만 하세요.\n");
}

std::string account_of_passing(const FinderOptions& options, const FinderResult& result) {
  const std::string cases = result.cases > result.inputs ? say(" ({0} cases)", "(케이스 {0}개)", result.cases) : "";
  return say("No difference on {0} inputs{1} with {2}. That is not a proof: another seed tries other inputs.\n",
             "입력 {0}개{1}에서 차이가 없습니다({2}). 증명은 아닙니다. 시드를 바꾸면 다른 입력을 시도합니다.\n",
             result.inputs, cases, option("seed", cat(options.seed))) +
         compare_with_limits(options.problem, result);
}

std::string headline(const FinderOptions& options, const Trial& trial) {
  const os::Run& run = trial.run;
  if (trial.verdict == Verdict::wrong) return say("Wrong answer", "틀렸습니다");
  if (trial.verdict == Verdict::format_error) return say("Wrong format", "출력 형식이 잘못되었습니다");
  if (trial.verdict == Verdict::too_slow)
    return say("Time limit exceeded: still running after {0} s", "시간 초과: {0}초가 지나도 끝나지 않음",
               options.most_seconds);
  if (trial.verdict == Verdict::endless)
    return say("Endless output: stopped after {0}", "출력 초과: {0}에서 중단함",
               byte_size(static_cast<double>(run.output.size())));
  if (run.end == os::Run::End::signalled)
    return say("Crash: ended by {0}", "런타임 에러: {0}", os::describe_signal(run.code));
  return say("Crash: exit status {0}", "런타임 에러: 종료 코드 {0}", run.code);
}

bool mentions(const os::Run& run, std::initializer_list<const char*> signs) {
  return std::ranges::any_of(signs, [&](const char* sign) { return run.errors.find(sign) != std::string::npos; });
}

std::string advice_on_crash(const Problem& problem, const FinderResult& result) {
  const Trial& trial = result.failure->trial;
  const std::string input = say("Input format: {0}\n", "입력 형식: {0}\n", problem.about.input);
  if (judged_lines(trial.run.output) == judged_lines(trial.expected)) {
    return say("Its output is right, but it does not end cleanly. In C and C++, main must return 0.\n",
               "출력은 맞지만 정상적으로 끝나지 않습니다. C와 C++에서는 main이 0을 반환해야 합니다.\n");
  }
  if (mentions(trial.run, {"bad_alloc", "MemoryError", "out of memory", "memory allocation of"}))
    return say("It ran out of memory.\n", "메모리가 부족했습니다.\n");
  if (mentions(trial.run, {"RecursionError", "StackOverflowError", "Maximum call stack", "stack overflow"}))
    return say("Its recursion is too deep.\n", "재귀가 너무 깊습니다.\n");
  // The errors of a solution that parses its input in the wrong format.
  if (trial.run.read_input && mentions(trial.run, {"invalid literal for int", "values to unpack", "EOFError",
                                                   "NumberFormatException", "InputMismatchException",
                                                   "java.util.Scanner", "java.util.StringTokenizer", "ParseIntError"}))
    return say("It crashed while reading. ", "입력을 읽다가 에러가 났습니다. ") + input;
  if (!result.always_crashes) return "";
  return say("It crashes on every input tried. Look at how it reads, and in C++ for a function that should return a "
             "value and does not. ",
             "시도한 모든 입력에서 에러가 납니다. 입력을 읽는 부분을, C++라면 값을 반환하지 않는 함수도 확인하세요. ") +
         input;
}

// Advice for a failure that is not in the search algorithm. If there is any, the answer is not explained.
std::string advice_on_io_or_crash(const Problem& problem, const FinderResult& result) {
  const Trial& trial = result.failure->trial;
  const std::string same =
      result.never_varies ? say("Its output never varies with the input. ", "입력이 달라져도 출력이 같습니다. ") : "";
  const bool has_own_error = trial.verdict == Verdict::crash && !trial.run.errors.empty() &&
                             !mentions(trial.run, {"FileNotFound", "ENOENT", "kind: NotFound"});
  if (!trial.run.read_input && trial.verdict != Verdict::too_slow) {
    if (has_own_error) return say("It crashed before it read any input.\n", "입력을 읽기 전에 에러가 났습니다.\n");
    if (trial.run.code == 0 && trial.run.output.empty())
      return say("It read no input and printed nothing. {0}\n",
                 "입력을 읽지 않았고 아무것도 출력하지 않았습니다. {0}\n", whole_program_advice);
    return same +
           say("It did not read standard input. If it opens a file such as sample_input.txt, take that line out.\n",
               "표준 입력을 읽지 않았습니다. sample_input.txt 같은 파일을 연다면 그 줄을 지우세요.\n");
  }
  if (trial.verdict == Verdict::crash) return advice_on_crash(problem, result);
  if (trial.verdict == Verdict::format_error)
    return cat(trial.difference.format_error, '\n',
               say("Output format: {0}\n", "출력 형식: {0}\n", problem.about.output));
  if (!result.never_varies) return "";
  return same + say("Does it read the input correctly, and print to standard output? Input format: {0}\n",
                    "입력을 제대로 읽고 표준 출력에 답을 쓰나요? 입력 형식: {0}\n", problem.about.input);
}

std::string advice_on_search(const FinderResult& result) {
  const Trial& trial = result.failure->trial;
  const bool large = count_cells(trial.cases) > 200;
  std::string named;
  for (const Phrase& mistake : result.mistakes)
    named += say("Your output is what one gets by {0}.\n", "출력이 다음 실수를 했을 때와 똑같습니다: {0}.\n", mistake);
  if (!named.empty()) return named;
  if (result.failure->needs_every_case) {
    return say("It passes when any one of these cases is left out. Is something carried from one case to the next?\n",
               "케이스를 하나라도 빼면 통과합니다. 앞 케이스의 값이 다음 케이스에 남아 있지 않나요?\n") +
           (large ? say("Only large grids show it, so see that each array is cleared to its very end.\n",
                        "큰 격자에서만 틀리므로 배열을 끝까지 초기화하는지 확인하세요.\n")
                  : "");
  }
  if (!large && trial.verdict == Verdict::too_slow)
    return say("On so small an input, that is probably an endless loop. Do you mark the cells that you have visited?\n",
               "입력이 이렇게 작으므로 무한 루프일 가능성이 큽니다. 방문한 칸을 표시하고 있나요?\n");
  if (trial.cases.size() > 1) return "";
  if (trial.verdict == Verdict::crash && count_cells(trial.cases) > 50)
    return say("It passed the smaller inputs. Look for deep recursion, or an array that is too small.\n",
               "작은 입력은 통과했습니다. 재귀가 너무 깊거나 배열이 작지 않은지 확인하세요.\n");
  if (trial.verdict != Verdict::too_slow) return "";
  return say("It passed the smaller inputs. This one is within the limits, though the judge's own may be easier.\n",
             "작은 입력은 통과했습니다. 이 입력은 제한 안에 있지만 실제 채점 데이터는 더 쉬울 수 있습니다.\n");
}

std::string explain_expected_answer(const Problem& problem, const Trial& trial, bool colour) {
  const Index failing = trial.difference.case_among(trial.cases);
  const Case& one = trial.cases[failing];
  return say("\nWhy{0} ({1} count from 0):\n", "\n이유{0} ({1}은 0부터 셉니다):\n",
             trial.cases.size() > 1 ? say(", in case {0}", ", {0}번 케이스", failing + 1) : "",
             problem.floors() != nullptr ? Phrase{"floors, rows and columns", "층, 행, 열"}
                                         : Phrase{"rows and columns", "행과 열"}) +
         draw_explanation(problem, one, problem.explain(one, trial.difference.item), colour);
}

std::string size_of_input(const Problem& problem, const Cases& cases) {
  if (cases.size() > 1) return say(", on an input of {0} cases.\n", " (케이스 {0}개인 입력).\n", cases.size());
  const Case& one = cases[0];
  if (problem.floors() == nullptr)
    return say(", on a map {0} high and {1} wide.\n", " (세로 {0}, 가로 {1}인 격자).\n", one.rows, one.cols);
  return say(", on {3} of {1} by {2}.\n", " (세로 {1}, 가로 {2}인 격자 {0}개 층).\n", one.floors, one.rows_in_floor(),
             one.cols, counted(one.floors, "floor"));
}

std::string input_and_outputs(const Trial& trial) {
  const bool readable =
      std::ranges::all_of(trial.cases, [](const Case& one) { return one.rows <= 50 && one.cols <= 50; });
  const Index lines = readable ? 60 : 8;
  std::string text = excerpt(say("Input", "입력"), trial.input, {}, lines) +
                     excerpt(say("Expected", "정답"), trial.expected, trial.difference.at, lines) +
                     excerpt(say("Your output", "내 출력"), trial.run.output, trial.difference.at,
                             trial.verdict == Verdict::endless ? 8 : lines);
  if (judged_lines(trial.run.errors).empty()) return text;
  return text + say("\nYour standard error:\n", "\n내 표준 에러:\n") + head_and_tail(trial.run.errors);
}

}  // namespace

std::string report_of(const FinderOptions& options, const FinderResult& result, const std::string& saved, bool colour) {
  if (!result.failure) return account_of_passing(options, result);
  const Trial& trial = result.failure->trial;
  const std::string io_or_crash_advice = advice_on_io_or_crash(options.problem, result);
  std::string text = headline(options, trial) + size_of_input(options.problem, trial.cases);
  text += io_or_crash_advice.empty() ? advice_on_search(result) : io_or_crash_advice;
  text += input_and_outputs(trial);
  if (trial.verdict == Verdict::wrong && io_or_crash_advice.empty())
    text += explain_expected_answer(options.problem, trial, colour);
  text += saved.empty()
              ? say("\n{0} writes the whole input. ", "\n입력 전체를 저장하려면 {0}. ", option("save", "FILE"))
              : say("\nThe input is in {0}. ", "\n입력을 저장한 파일: {0}. ", printable(saved));
  return text + say("{0} repeats this run.\n", "같은 실행을 되풀이하려면 {0}.\n", option("seed", cat(options.seed)));
}

}  // namespace gridreach::judge
