// The entry points for the page's worker. Each reads its zero-terminated arguments from the file /words, writes to the
// standard streams, and returns an exit status.
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "formats/text/text.hpp"
#include "formats/transfers.hpp"
#include "jobs/question.hpp"
#include "judge/registry.hpp"
#include "judge/review.hpp"

namespace {

using namespace gridreach;

std::vector<const char*> words_in(const std::string& text) {
  std::vector<const char*> words;
  for (std::size_t start = 0; start < text.size(); start = text.find('\0', start) + 1) words.push_back(&text[start]);
  return words;
}

}  // namespace

/// The arguments are a command line.
extern "C" __attribute__((visibility("default"))) int run_command() {
  const std::string text = detail::Input("/words").all();
  const std::vector<const char*> words = words_in(text);
  return cli::run_command_line(static_cast<int>(words.size()), words.data());
}

/// Writes the options of each question, as JSON.
extern "C" __attribute__((visibility("default"))) int list_options() {
  detail::write_to(os::Stream::out, detail::to_json(detail::describe_questions()));
  return 0;
}

/// The arguments are the language, the problem, an input file, an output file, and optionally the case, row and column
/// to explain.
extern "C" __attribute__((visibility("default"))) int review_output() {
  const std::string text = detail::Input("/words").all();
  const std::vector<const char*> words = words_in(text);
  try {
    judge::use_language(std::string_view(words[0]) == "ko" ? judge::Language::korean : judge::Language::english);
    const Listener listener([](const std::string& sentence) { cli::print_message("warning", sentence); });
    std::optional<judge::Focus> focus;
    if (words.size() > 4) focus = {std::stol(words[4]), {std::stol(words[5]), std::stol(words[6])}};
    detail::write_to(os::Stream::out, review(judge::find_problem(words[1]), detail::Input(words[2]),
                                             read_text(detail::Input(words[3])), focus));
    return 0;
  } catch (const std::exception&) {
    cli::print_message("error", detail::current_failure());
    return 2;
  }
}
