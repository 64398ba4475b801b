// Baekjoon 9328: how many documents can be taken from a building, entering from outside?
#include <set>

#include "formats/text_map.hpp"
#include "gridreach/gridreach.hpp"
#include "judge/reader.hpp"
#include "map/words.hpp"
#include "questions/key_flood.hpp"

namespace gridreach::judge {
namespace {

using namespace detail;

Case read_keys(Reader& reader) {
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

bool promised_keys(const Case& problem) {
  return std::set(problem.keys.begin(), problem.keys.end()).size() == problem.keys.size();
}

std::string write_keys(const Case& problem) {
  return cat(problem.rows, ' ', problem.cols, '\n', grid_text(problem, false),
             problem.keys.empty() ? "0" : problem.keys, '\n');
}

Keys collect(const Case& problem, bool sphere) {
  Map map(problem.rows, problem.cols);
  for (Index i = 0; i < std::ssize(problem.cells); ++i) {
    place_symbol(map, {i / problem.cols, i % problem.cols}, {&problem.cells[i], 1});
  }
  KeysOptions options{.sources = Sources{.edge = true}, .sphere = sphere};
  for (const char key : problem.keys) options.have.names.emplace_back(1, key);
  const Listener quiet({});  // a key in hand that has no door is ordinary here
  return keys(map, options);
}

std::string answer_keys(const Case& problem, Index /*number*/) { return cat(collect(problem, false).items(), '\n'); }

Explanation explain_keys(const Case& problem, Pos /*at*/) {
  const Keys found = collect(problem, true);
  std::string words =
      cat("From outside, ", found.items(), " of ", counted(found.items_total(), "document"), " can be reached.\n");
  Index number = 0;
  for (const Sphere& sphere : found.spheres()) {
    words +=
        cat("Sphere ", number,
            number == 0 ? ", with the keys in hand: " : ", with the keys found so far: ", counted(sphere.cells, "cell"),
            ", ", counted(sphere.items, "document"), sphere.keys.empty() ? "" : ", finds " + list(sphere.keys), ".\n");
    ++number;
  }
  for (std::size_t i = 0; i < std::min<std::size_t>(found.locked().size(), 5); ++i)
    words += cat("Shut: ", why_locked(found.map(), found.locked()[i]), ".\n");
  return {picture_of(Report(found)), words};
}

}  // namespace

const Problem keys_problem{"keys",        "9328",     2,         100,         100,
                           promised_keys, write_keys, read_keys, answer_keys, explain_keys};

}  // namespace gridreach::judge
