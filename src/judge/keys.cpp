// Baekjoon 9328: how many documents can be taken from a building, entering from outside?
#include "formats/text_map.hpp"
#include "gridreach/gridreach.hpp"
#include "judge/reader.hpp"
#include "map/words.hpp"

namespace gridreach::judge {
namespace {

Case read(Reader& reader) {
  const std::vector<Index> size = reader.numbers({{"the height", 1}, {"the width", 1}});
  const Alphabet cells{".*$abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "one of . * $ or a letter"};
  Case made = reader.grid(size[0], size[1], cells, false);
  const Alphabet letters{"0abcdefghijklmnopqrstuvwxyz", "the keys in hand, as lower-case letters, or 0"};
  const std::string_view keys = reader.word("the keys in hand", letters);
  if (keys == "0") return made;
  if (const std::size_t zero = keys.find('0'); zero != std::string_view::npos) {
    reader.fail(keys.substr(zero), "found '0' among the keys in hand; it stands alone, for none");
  }
  made.keys = keys;
  return made;
}

std::string answer(const Case& problem, Index /*number*/) {
  Map map(problem.rows, problem.cols);
  for (Index i = 0; i < std::ssize(problem.cells); ++i) {
    detail::place_symbol(map, {i / problem.cols, i % problem.cols}, {&problem.cells[i], 1});
  }
  KeysOptions options{.sources = Sources{.edge = true}, .sphere = false};
  for (const char key : problem.keys) options.have.names.emplace_back(1, key);
  const Listener quiet({});  // a key in hand that has no door is ordinary here
  return detail::cat(keys(map, options).items(), '\n');
}

}  // namespace

const Problem keys_problem{"keys", "9328", true, read, answer};

}  // namespace gridreach::judge
