#include "formats/raster/classifier.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/notify.hpp"
#include "base/pack.hpp"
#include "base/spelling.hpp"
#include "base/words.hpp"
#include "formats/raster/no_data.hpp"
#include "formats/raster/pixels.hpp"

namespace gridreach::detail {
namespace {

constexpr std::size_t most_values_listed = 13;

CellRule lighter_than(Number shade, std::string words) {
  return {ValueSet({{shade, INFINITY, true}}), {}, std::move(words), CellRule::Basis::brightness};
}

// Whether the user's values seem to be palette indices: as brightness they select all entries or none, but as indices
// they select only some.
bool names_indices(const ValueSet& named, std::span<const std::uint32_t> palette) {
  std::set<bool> by_shade, by_index;
  for (std::size_t i = 0; i < palette.size(); ++i) {
    by_shade.insert(named.contains(luma(palette[i])));
    by_index.insert(named.contains(i));
  }
  return by_shade.size() == 1 && by_index.size() == 2;
}

}  // namespace

CellRule CellRule::choose(const RasterInfo& info, const LoadOptions& options) {
  const std::string& open = options.open;
  if (options.values == Values::costs) {
    const ValueSet named = open.empty() ? ValueSet({{0, INFINITY}}) : ValueSet::parse(open);
    return {named.finite_from_zero(), {}, "costs " + (open.empty() ? "from 0 up" : open), Basis::user, Values::costs};
  }
  if (options.values == Values::classes) {
    const bool by_colour = info.samples_are == Samples::colours;
    const std::string words = by_colour ? "each colour " : "each class ";
    if (open.empty()) return {{}, {}, words + (by_colour ? "but black" : "but 0"), Basis::settled, Values::classes};
    return {ValueSet::parse(open), {}, words + "of " + open, Basis::user, Values::classes};
  }
  if (!open.empty()) {
    const ValueSet named = ValueSet::parse(open);
    const Basis basis = options.values || named.is_one_value() ? Basis::user : Basis::open_values;
    return {named, {}, (info.white ? "brightness " : "values ") + open, basis};
  }
  if (info.white) return lighter_than(*info.white / 2, "lighter than mid-grey");
  return {{}, {}, "non-zero values", options.values ? Basis::settled : Basis::numbers};
}

CellRule CellRule::positive(bool keeps_costs) {
  return {ValueSet({{0, INFINITY, true, true}}),
          {},
          "values above 0",
          Basis::numbers,
          keeps_costs ? Values::costs : Values::open};
}

ClassType class_type(Sample sample) {
  if (sample == Sample::extended) throw InputError("classes cannot be of the type longdouble; make them integers");
  return with_sample_type(sample, []<class T>(T) {
    if (std::is_floating_point_v<T>) return ClassType{'f', sizeof(T)};
    return ClassType{std::is_signed_v<T> ? 'i' : 'u', sizeof(T)};
  });
}

CellNumbers::CellNumbers(Values values, Index rows, Index cols, Sample sample) : sample_(sample) {
  if (values == Values::costs) costs_.emplace(rows, cols);
  if (values == Values::classes) classes_ = std::make_shared<ClassGrid>(rows, cols, class_type(sample));
}

void CellNumbers::store_row(Index row, const void* samples) {
  if (costs_) with_sample_type(sample_, [&]<class T>(T) { costs_->store_row(row, static_cast<const T*>(samples)); });
  if (classes_) classes_->store_row(row, samples);
}

void CellNumbers::give_to(Terrain& terrain) && {
  if (costs_) terrain.costs = std::move(*costs_).finish();
  terrain.classes = std::move(classes_);
}

Surveys::Surveys(Sample sample, Depth how_deep, NumbersIn of_source)
    : depth(how_deep),
      source(of_source),
      all(sample, depth == Depth::for_masks && source == NumbersIn::array ? 0 : most_values_listed),
      open(sample, 2) {}

void Surveys::add(const Surveys& other) {
  all.add(other.all);
  open.add(other.open);
  stopped_early |= other.stopped_early;
}

bool Surveys::needs_second_reading(const CellRule& rule) const {
  return depth == Depth::for_all && rule.basis == CellRule::Basis::numbers && rule.open.empty() &&
         (stopped_early || are_costs(all, source) || all.negative_or_infinite());
}

void Surveys::conclude(const CellRule& rule, Map& map) const {
  std::vector<Ambiguity> found;
  if (rule.basis == CellRule::Basis::open_values) found = ambiguities_of_open_cells(open);
  if (rule.basis == CellRule::Basis::numbers) found = ambiguities_of(all, source);
  if (!found.empty()) MapAccess::edit_origin(map).ambiguities = std::move(found);
  if (rule.basis != CellRule::Basis::numbers || !map.has_costs()) return;
  MapAccess::edit_origin(map).has_inferred_costs = are_costs(all, source);
  if (!are_costs(all, source)) MapAccess::edit_terrain(map).costs.reset();
}

Classifier::Classifier(Raster& raster, CellRule rule, Surveys surveys, const BitGrid* masked)
    : raster_(raster), info_(raster.info()), rule_(std::move(rule)), surveys_(std::move(surveys)), masked_(masked) {
  require_shape(info_.rows, info_.cols);
  rule_.voids.add(no_data_values(info_.no_data, info_.sample));
  rule_.open = rule_.open.rounded_to(info_.precision());
}

Terrain Classifier::read(Index rows) {
  Terrain terrain;
  terrain.open = BitGrid::uninitialised(rows, info_.cols);
  CellNumbers numbers(rule_.values, rows, info_.cols, info_.sample);
  terrain.voids = read(terrain.open, 0, rows, numbers);
  std::move(numbers).give_to(terrain);
  return terrain;
}

BitGrid Classifier::read(BitGrid& plane, Index first_row, Index rows, CellNumbers& numbers) {
  BitGrid voids;
  const Index words = plane.words();
  const Index rows_between_reports = 1 + (1 << 20) / (info_.cols + 64);
  for (Index r = 0, since_report = 0; r < rows && words > 0; ++r, ++row_) {
    if (++since_report == rows_between_reports) {
      progress("reading", static_cast<double>(row_), static_cast<double>(info_.rows));
      since_report = 0;
    }
    const RasterRow row = raster_.next_row();
    Word* open = plane.row(first_row + r);
    const bool is_known = rule_.open.empty() && surveys_.all.pack_if_known(row.samples, info_.cols, open);
    if (!rule_.open.empty()) {
      rule_.open.select(row.samples, info_.sample, info_.cols, open);
    } else if (!is_known) {
      select_non_zero(row.samples, info_.sample, info_.cols, open);
    }
    numbers.store_row(first_row + r, row.samples);
    const bool has_voids = find_voids(row, first_row + r, !is_known && info_.sample >= Sample::f32);
    if (has_voids) {
      if (!voids) voids = BitGrid(rows, info_.cols, false);
      std::ranges::copy(voids_, voids.row(r));
      for (Index w = 0; w < words; ++w) open[w] &= ~voids_[w];
    }
    if (surveys_.depth == Surveys::Depth::nothing) continue;
    if (!is_known) survey(row, open, has_voids ? voids_.data() : nullptr);
    surveys_.stopped_early = r % 16 == 15 && can_stop();
    if (surveys_.stopped_early) {
      surveys_.all.note_unseen_rows();
      break;
    }
  }
  return voids;
}

// A small raster is read to its end, so that a message can list all its values.
bool Classifier::can_stop() const {
  if (rule_.basis != CellRule::Basis::numbers || row_ * info_.cols < 1 << 16) return false;
  const ValueSurvey& all = surveys_.all;
  if (surveys_.depth == Surveys::Depth::for_masks) return ambiguity_as_mask(all, surveys_.source).has_value();
  return (all.values().size() > 1 || all.negative_or_infinite()) && surveys_.needs_second_reading(rule_);
}

bool Classifier::find_voids(const RasterRow& row, Index row_of_plane, bool may_have_nan) {
  if (!may_have_nan && rule_.voids.empty() && row.opaque == nullptr && masked_ == nullptr) return false;
  const Index words = words_for(info_.cols);
  voids_.resize(words);
  scratch_.resize(words);
  rule_.voids.select(row.samples, info_.sample, info_.cols, voids_.data());
  const auto add_scratch = [&] { std::ranges::transform(voids_, scratch_, voids_.begin(), std::bit_or<>()); };
  if (may_have_nan) {
    select_nan(row.samples, info_.sample, info_.cols, scratch_.data());
    add_scratch();
  }
  if (row.opaque != nullptr) {
    pack_between(row.opaque, info_.cols, 0, 0, scratch_.data());
    add_scratch();
  }
  if (masked_ != nullptr) {
    std::copy_n(masked_->row(row_of_plane), words, scratch_.data());
    add_scratch();
  }
  return count_bits(voids_.data(), words) > 0;
}

void Classifier::survey(const RasterRow& row, const Word* open, const Word* voids) {
  using enum CellRule::Basis;
  const Index words = words_for(info_.cols);
  const bool is_named = rule_.basis == user || rule_.basis == open_values;
  if (is_named) any_open_ = any_open_ || count_bits(open, words) > 0;
  // If the user gave the rule, the values are needed only to explain why no cell in a file was open.
  const bool explains = surveys_.source != NumbersIn::array && !any_open_ && !surveys_.all.is_full();
  if (rule_.basis == numbers || explains) surveys_.all.see(row.samples, info_.cols, voids);
  if (rule_.basis != open_values || surveys_.depth != Surveys::Depth::for_all || surveys_.open.is_full()) return;
  scratch_.resize(words);
  std::transform(open, open + words, scratch_.begin(), std::bit_not<>());
  surveys_.open.see(row.samples, info_.cols, scratch_.data());
}

bool Classifier::may_hold(Number value) const {
  return surveys_.all.values().contains(value) || surveys_.all.is_full();
}

std::optional<CellRule> Classifier::review(const Input& input) const {
  using enum CellRule::Basis;
  const std::set<Number>& seen = surveys_.all.values();
  if (rule_.basis == user || rule_.basis == open_values) {
    if (rule_.values == Values::open && info_.samples_are == Samples::shaded &&
        names_indices(rule_.open, info_.palette)) {
      input.fail(cat("a picture's values are its brightness, from 0 to 255, and ", option("open"),
                     " seems to name the indices of its palette; name the brightness, or leave that out if the lighter "
                     "cells are open"));
    }
    if (!any_open_ && !seen.empty())
      input.warn(cat("no cell has the open ", rule_.words, "; the values here are ", surveys_.all.list_values()));
  }
  if (rule_.basis == brightness && info_.georeference && seen.size() > 2 &&
      !rule_.open.contains(*seen.rbegin(), info_.sample)) {
    input.fail(
        cat("it is georeferenced and has several shades, all dark, so they may be classes; name the open values with ",
            option("open"), ", or give ", option("values", "classes")));
  }
  if (rule_.basis == brightness && seen.size() == 2 &&
      rule_.open.contains(*seen.begin(), info_.sample) == rule_.open.contains(*seen.rbegin(), info_.sample)) {
    return lighter_than(*seen.begin(), "the lighter of two shades");
  }
  return std::nullopt;
}

}  // namespace gridreach::detail
