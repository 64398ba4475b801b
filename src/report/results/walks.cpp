#include "report/results/walks.hpp"

#include "base/grid.hpp"
#include "base/spelling.hpp"
#include "map/moves.hpp"
#include "play/limit_words.hpp"

namespace gridreach::detail {
namespace {

class UnreadResult : public Result {
 public:
  UnreadResult(MapOutline outline, Field fields, std::string verdict)
      : Result({}, std::move(outline)), fields_(std::move(fields)), verdict_(std::move(verdict)) {}

  [[nodiscard]] std::string summary() const override {
    SummaryText text;
    add_summary(text);
    return std::move(text).take();
  }
  [[nodiscard]] Conclusion conclusion() const override { return Conclusion::undecided; }

 private:
  void add_fields(Field& fields) const override { std::ranges::copy(fields_.parts, std::back_inserter(fields.parts)); }
  void add_summary(SummaryText& text) const override {
    text.line(about(origin()), "it was not read to its end");
    text.line(verdict_, ": ", why_unknown(Limit::time));
  }

  Field fields_;
  std::string verdict_;
};

}  // namespace

std::string directions(const Result& result, const std::vector<Pos>& path, const std::vector<Flip>& flips) {
  constexpr std::array names{"up", "right", "down", "left", "up-right", "down-right", "down-left", "up-left"};
  constexpr std::size_t most = 24;
  const Neighbourhood neighbourhood(result.connectivity());
  const auto direction = [&](Index i) { return neighbourhood.direction_between(path[i - 1], path[i]); };
  std::vector<std::string> moves;
  const auto where = [&](Pos at) { return moves.size() < most ? place_name(result.origin(), at) : ""; };
  auto flip = flips.begin();
  for (Index i = 1, end = 1;; i = end) {
    for (; flip != flips.end() && flip->step < i; ++flip) moves.push_back("flip " + where(flip->at));
    if (i == std::ssize(path)) break;
    const std::optional<int> step = direction(i);
    const Index last = flip == flips.end() ? std::ssize(path) - 1 : flip->step;
    for (++end; step && end <= last && direction(end) == step;) ++end;
    moves.push_back(step ? cat(names[*step], ' ', end - i) : "by link to " + where(path[i]));
  }
  const bool ends_by_link = !moves.empty() && moves.size() <= most && moves.back().starts_with("by link");
  return cat("from ", place_name(result.origin(), path[0]), moves.empty() ? "" : ", " + list(moves, most),
             ends_by_link ? "" : ", to " + place_name(result.origin(), path.back()));
}

std::string steps_and_directions(const Result& result, const std::vector<Pos>& path, const std::vector<Flip>& flips) {
  const std::optional<Georeference>& georeference = result.origin().georeference;
  return cat(counted(std::ssize(path) - 1, "step"),
             georeference ? cat(" (", rounded(result.length(path), 6), ' ',
                                georeference->unit.empty() ? "map units" : georeference->unit, ')')
                          : "",
             ": ", directions(result, path, flips), '.');
}

void write_cheapest(SummaryText& text, const Result& result, double cost, const std::vector<Pos>& path,
                    const std::vector<Flip>& flips) {
  text.line("The cheapest route costs ", cost_text(cost), " and takes ", steps_and_directions(result, path, flips));
}

Grid steps_along(const Map& map, const std::vector<Pos>& path) {
  const Index cells = map.rows() * map.cols();
  return with_cell_type(std::max<Index>(cells, std::ssize(path)), [&]<class T>(T) {
    Buffer<T> steps = make_buffer<T>(cells);
    std::fill_n(steps.get(), cells, -1);
    for (Index step = std::ssize(path); step-- > 0;)
      steps[path[step].row * map.cols() + path[step].col] = static_cast<T>(step);
    return to_grid(std::move(steps), map.rows(), map.cols());
  });
}

Play play_of(const Answer& answer, std::string name, const std::vector<Pos>& path, const std::vector<Flip>& flips,
             bool loses) {
  return {std::move(name), path, loses, keys_in_hand_along(answer, path, flips), flips};
}

std::string why_unknown(Limit limit) {
  if (limit == Limit::budget)
    return "the search ran out of its budget before it could be sure" + advice_for_limit(limit);
  return cat(what_ran_out(limit), " before the search could be sure", advice_for_limit(limit));
}

void write_if_costs_were_inferred(SummaryText& text, const Result& result) {
  if (!result.origin().has_inferred_costs) return;
  text.line("Its values were taken as costs; if they only mark the open cells, give ", option("values", "open"), '.');
}

void add_path_in_map_units(Field& fields, const Result& result, const std::vector<Pos>& path) {
  if (result.is_georeferenced() && !path.empty()) fields.add("length", result.length(path)).add("xy", result.xy(path));
}

void add_flips(Field& fields, const Map& map, const std::vector<Flip>& flips) {
  if (map.switches().empty()) return;
  fields.add("flips",
             records(flips, [](Field& record, const Flip& flip) { record.add("step", flip.step).add("at", flip.at); }));
}

Field stopped_by_field(std::optional<Limit> limit) {
  static constexpr WordTable<Limit, 3> words{
      {{"budget", Limit::budget}, {"time", Limit::time}, {"memory", Limit::memory}}};
  return limit ? word_for(words, *limit) : Field();
}

std::shared_ptr<Result> unread_result(const std::string& file, int connectivity, Field fields, std::string verdict) {
  MapOutline outline{.connectivity = connectivity};
  outline.origin.file = file;
  return std::make_shared<UnreadResult>(std::move(outline), std::move(fields), std::move(verdict));
}

}  // namespace gridreach::detail
