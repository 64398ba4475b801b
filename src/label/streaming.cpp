#include "label/streaming.hpp"

#include <algorithm>
#include <bit>

#include "base/helper.hpp"
#include "base/notify.hpp"
#include "base/pack.hpp"
#include "base/threads.hpp"
#include "label/row_batches.hpp"

namespace gridreach::detail {
namespace {

// The memory used by the tables of Piece, FinishedPiece and WallScan.
constexpr Index bytes_per_word = 22, bytes_per_run = 4, bytes_per_label = 16, bytes_per_region = 36, bytes_per_row = 16;

// The additional memory that the settings need per region, and per word of cells.
Index extra_bytes_per_region(const StreamedLabelling::Settings& settings) {
  return (settings.table ? Index{sizeof(RunSums) + sizeof(ClassKey) + sizeof(GroundArea::Sum)} : 0) +
         (settings.area ? Index{sizeof(GroundArea::Sum) + sizeof(LabelledArea)} : 0);
}
Index extra_bytes_per_word(const StreamedLabelling::Settings& settings) {
  constexpr Index planes_of_classes = 5;  // four of Likeness, and bands of one row
  return (settings.classes ? 64 * Index{settings.classes->bytes} + planes_of_classes * 8 : 0) +
         (settings.has_allowed ? 8 : 0);
}

// Estimates the memory needed to label a row. A run can create a label, and so a region, only if its first cell is not
// joined to the cell above.
class RowCost {
 public:
  explicit RowCost(Index words, Index extra_per_word = 0, Index extra_per_region = 0)
      : starts_(words),
        fresh_(words),
        like_left_(words, ~Word{0}),
        like_above_(like_left_),
        extra_per_word_(extra_per_word),
        extra_per_region_(extra_per_region) {}

  // `classes` is passed separately, because `planes` has no classes yet.
  Index operator()(const Planes& planes, Index row, const ClassGrid* classes) {
    const Index words = planes.words;
    const Index first = row * words;
    if (classes != nullptr) {
      const int bytes = classes->type().bytes;
      pack_equal(classes->row(row), classes->row(row) - bytes, planes.cols, bytes, like_left_.data());
      pack_equal(classes->row(row), classes->row(std::max<Index>(row - 1, 0)), planes.cols, bytes, like_above_.data());
    }
    for (Index w = 0; w < words; ++w) {
      starts_[w] = planes.open[first + w] & ~(planes.joined_left(first, w) & like_left_[w]);
      fresh_[w] = starts_[w] & ~(row > 0 ? planes.joined_above(first + w) & like_above_[w] : 0);
    }
    return bytes_per_row + (bytes_per_word + extra_per_word_) * words +
           bytes_per_run * count_bits(starts_.data(), words) +
           (bytes_per_label + bytes_per_region + extra_per_region_) * count_bits(fresh_.data(), words);
  }

 private:
  std::vector<Word> starts_, fresh_, like_left_, like_above_;
  Index extra_per_word_, extra_per_region_;
};

Index bytes_taken(const Piece& piece, const StreamedLabelling::Settings& settings) {
  const Index words = piece.planes().rows * piece.planes().words;
  return bytes_per_row * piece.planes().rows + (bytes_per_word + extra_bytes_per_word(settings)) * words +
         bytes_per_run * piece.runs().count + bytes_per_label * piece.runs().provisional_count +
         (bytes_per_region + extra_bytes_per_region(settings)) * piece.count();
}

// Writes the table in batches, because a table row needs more memory than all the other data of a region.
void write_table(const FinishedPiece& finished, const TableShape& shape, const TakeTable& take) {
  constexpr LocalId regions_at_once = 1 << 12;
  const Piece& piece = finished.piece;
  const PieceMeasures measures(piece, finished.corner, shape.ground_area());
  const LocalId* above = piece.runs().regions_above.get();
  for (Index first = 0, end = 0; first < piece.planes().rows; first = end) {
    while (end < piece.planes().rows && above[end] - above[first] < regions_at_once) ++end;
    RegionTable table(shape, own_regions(piece, finished.outcome, first, end));
    table.set_own(0, piece, finished.outcome, measures, first, end);
    take(table.columns());
  }
}

}  // namespace

void copy_row(const Terrain& terrain, Index row, const RowBuffers& room) {
  const Index words = terrain.open.words();
  std::copy_n(terrain.open.row(row), words, room.open);
  terrain.voids ? std::copy_n(terrain.voids.row(row), words, room.voids) : std::fill_n(room.voids, words, 0);
  if (room.classes != nullptr) std::copy_n(terrain.classes->row(row), terrain.classes->row_bytes(), room.classes);
}

Index labelling_bytes(const Terrain& terrain, bool with_table) {
  constexpr Index bytes_of_likeness = 32, bytes_of_a_table = 160;
  const Planes planes = Planes::plain(terrain.open, terrain.open);
  RowCost cost(planes.words, terrain.classes ? bytes_of_likeness : 0, with_table ? bytes_of_a_table : 0);
  Index bytes = 0;
  for (Index row = 0; row < planes.rows; ++row) bytes += cost(planes, row, terrain.classes.get());
  return bytes;
}

// A buffer for some rows. It uses physical memory only as it is filled.
class StreamedLabelling::Strip {
 public:
  Strip(Index most_rows, const Settings& settings)
      : open_(BitGrid::uninitialised(most_rows, settings.cols)),
        not_wall_(BitGrid::uninitialised(most_rows, settings.cols)),
        allowed_(settings.has_allowed ? BitGrid::uninitialised(most_rows, settings.cols) : BitGrid()),
        voids_(open_.words()),
        neighbourhood_(settings.neighbourhood) {
    if (settings.classes) {
      classes_.emplace(most_rows, settings.cols, *settings.classes);
      class_row_.resize(divide_up(classes_->row_bytes(), sizeof(Word)));
    }
    if (open_.all().size_bytes() >= 1 << 16) os::release_free_memory();  // returns the previous strip's memory
  }

  void read(const NextRow& next_row) {
    Word* open = open_.row(rows_);
    Word* not_wall = not_wall_.row(rows_);
    Word* allowed = allowed_ ? allowed_.row(rows_) : nullptr;
    next_row({open, voids_.data(), classes_ ? reinterpret_cast<std::byte*>(class_row_.data()) : nullptr, allowed});
    if (classes_) classes_->store_row(rows_, class_row_.data());
    ++rows_;
    void_count_ += count_bits(voids_.data(), open_.words());
    for (Index w = 0; w < open_.words(); ++w) {
      not_wall[w] = open[w] | voids_[w];
      add_to_checksum(open[w] ^ std::rotl(voids_[w], 1) ^ (allowed != nullptr ? std::rotl(allowed[w], 2) : 0));
    }
    for (const Word numbers : class_row_) add_to_checksum(numbers);
  }

  [[nodiscard]] bool full() const { return rows_ == open_.rows(); }
  /// The planes, ignoring classes.
  [[nodiscard]] Planes plain_planes() const {
    Planes planes = Planes::plain(open_, not_wall_).strip(0, rows_);
    planes.allowed = allowed_ ? allowed_.row(0) : nullptr;
    return planes;
  }
  [[nodiscard]] const ClassGrid* classes() const { return classes_ ? &*classes_ : nullptr; }
  /// Call after the last row has been read. The strip must outlive the piece.
  Piece label() {
    Planes planes = plain_planes();
    if (classes_) likeness_.emplace(*classes_, planes, neighbourhood_.has_diagonals());
    return {planes, neighbourhood_};
  }
  [[nodiscard]] Index rows() const { return rows_; }
  [[nodiscard]] Index void_count() const { return void_count_; }
  [[nodiscard]] Word checksum() const { return checksum_; }
  /// Null if there are none. Valid until the next call.
  [[nodiscard]] const Word* voids(Index row) const {
    if (void_count_ == 0) return nullptr;
    for (Index w = 0; w < open_.words(); ++w) voids_[w] = not_wall_.row(row)[w] & ~open_.row(row)[w];
    return voids_.data();
  }

 private:
  void add_to_checksum(Word bits) { checksum_ = (std::rotl(checksum_, 5) ^ bits) * 0x9E3779B97F4A7C15; }

  BitGrid open_, not_wall_, allowed_;
  mutable std::vector<Word> voids_;
  Neighbourhood neighbourhood_;
  std::optional<ClassGrid> classes_;
  std::vector<Word> class_row_;
  std::optional<SameClassPlanes> likeness_;
  Index rows_ = 0, void_count_ = 0;
  Word checksum_ = 0;
};

StreamedLabelling::StreamedLabelling(const Settings& settings, const NextRow& next_row)
    : settings_(settings), tally_(settings.top) {
  constexpr Index most_cells = Index{1} << 28;  // so that the work can be cancelled about once a second
  constexpr Index negligible_summary_bytes = 1 << 23;
  const Index words = words_for(settings.cols);
  Stage stage(settings.stage);
  RowCost cost(words, extra_bytes_per_word(settings), extra_bytes_per_region(settings));
  std::vector<BorderSummary> summaries;
  Helper::work_with(settings.threads, [&](Helper& helper) {
    Index allowed = settings.strip_bytes;
    for (Index first = 0; first < settings.rows; first += cuts_.back().rows) {
      const Index most_rows =
          std::min(allowed / ((bytes_per_word + extra_bytes_per_word(settings)) * words), most_cells / (64 * words));
      const auto strip = std::make_shared<Strip>(std::clamp<Index>(most_rows, 1, settings.rows - first), settings);
      Index bytes = 0;
      do {
        stage.advance(static_cast<double>(first + strip->rows()), static_cast<double>(settings.rows));
        strip->read(next_row);
        bytes += cost(strip->plain_planes(), strip->rows() - 1, strip->classes());
      } while (bytes < allowed && !strip->full());
      cuts_.push_back({strip->rows(), strip->checksum()});
      data_.cells += strip->rows() * settings.cols - strip->void_count();
      for (Index row = 0; settings.area && row < strip->rows(); ++row)
        data_.area += settings.area->of_row({first + row, 0}, settings.cols, strip->voids(row));

      helper.wait();
      allowed = std::max(allowed, summary_bytes_ - negligible_summary_bytes);
      helper.hand_over([this, &summaries, strip, first] { summaries.push_back(summarise_strip(*strip, first)); });
    }
  });
  merge_.emplace(std::move(summaries), 1, settings.neighbourhood,
                 std::span<const std::pair<Merge::Port, Merge::Port>>(), settings.wrap);
  merge_->for_each_merged([&](const Region& region, GroundArea::Sum area) { tally_.add(region.size, area); });
}

// Also tallies the regions that lie wholly inside it.
BorderSummary StreamedLabelling::summarise_strip(Strip& strip, Index first) {
  const Piece piece = strip.label();
  if (settings_.has_allowed) allowed_walls_ += count_allowed_walls(piece.planes());
  BorderSummary summary =
      summarise(piece, seams_of_strip(first == 0, first + strip.rows() == settings_.rows, settings_.wrap));
  if (settings_.table) summary.measure(PieceMeasures(piece, {first, 0}, settings_.table->ground_area()));
  const std::vector<GroundArea::Sum> areas = areas_in(piece, {first, 0}, settings_.area);
  summary.take_areas(areas);
  auto part = summary.parts.begin();
  for (LocalId region = 1; region <= piece.count(); ++region) {
    if (part != summary.parts.end() && part->region == region) {
      ++part;
    } else {
      tally_.add(piece.size(region), areas.empty() ? 0 : areas[region]);
    }
  }
  summary_bytes_ += summary.bytes();
  largest_strip_bytes_ = std::max(largest_strip_bytes_, bytes_taken(piece, settings_));
  require_memory(static_cast<double>(peak_bytes()), "streaming this raster");
  return summary;
}

// `finish` calls its last argument after each row of the strip. With two threads, the next strip is labelled meanwhile.
void StreamedLabelling::for_each_strip(const NextRow& next_row, bool halos, int threads,
                                       const FinishStrip& finish) const {
  struct Labelled {
    Strip strip;
    FinishedPiece finished{};
  };
  Stage stage("pass 2 of 2");
  double halves = 0;  // counts two units per row: one for reading it, and one for finishing it
  const auto advance = [&] { stage.advance(++halves, 2 * static_cast<double>(settings_.rows)); };
  Helper::work_with(threads, [&](Helper& helper) {
    std::shared_ptr<Labelled> waiting;
    const auto finish_waiting = [&] {
      if (const std::shared_ptr<Labelled> one = std::move(waiting)) finish(one->finished, one->strip, advance);
    };
    for (Index i = 0, first = 0; i < std::ssize(cuts_); first += cuts_[i++].rows) {
      if (threads == 1) finish_waiting();
      const auto next = std::make_shared<Labelled>(Labelled{{cuts_[i].rows, settings_}});
      for (; !next->strip.full(); next->strip.read(next_row)) advance();
      if (next->strip.checksum() != cuts_[i].checksum) throw RowsChanged();
      helper.hand_over([this, next, first, i, halos] {
        next->finished = {{first, 0}, next->strip.label(), {}, {}};
        next->finished.take(merge_->outcome(i, halos));
      });
      finish_waiting();
      waiting = next;
    }
    helper.wait();
    finish_waiting();
  });
}

void StreamedLabelling::write_regions(const NextRow& next_row, const TakeRow& take, const TakeTable& take_table) const {
  for_each_strip(next_row, false, settings_.threads,
                 [&](const FinishedPiece& finished, const Strip& strip, const auto& row_done) {
                   if (take_table && settings_.table) write_table(finished, *settings_.table, take_table);
                   if (!take) return;
                   with_cell_type(settings_.rows * settings_.cols, [&]<class T>(T) {
                     const auto label = [&](LocalId region) { return finished.region(region).label; };
                     paint_by_rows<T>(finished.piece, label, [&](Index row, const T* labels) {
                       take(labels, strip.voids(row));
                       row_done();
                     });
                   });
                 });
}

BreachFigures StreamedLabelling::rank_walls(const NextRow& next_row, Score score, const TakeRow& take) const {
  const Grid::Type type = score_type(score, settings_.rows * settings_.cols);
  const WallLinks no_links;
  WallRanking best(settings_.top, score);
  RowBatches batches(settings_.cols, type, take);
  // Writing takes longer than labelling, so if there is output, the second thread does the writing.
  Helper::work_with(take ? settings_.threads : 1, [&](Helper& writer) {
    const auto judge = [&](const FinishedPiece& finished, const Strip& strip, const auto& row_done) {
      WallScan scan(finished, settings_.neighbourhood, no_links);
      best.begin_scan();
      for (Index row = 0; scan.next_row(); ++row, row_done()) {
        if (take) scan.write(score, type, batches.add_row(strip.voids(row), writer));
        best.add_row(scan);
      }
      if (settings_.area) best.measure(finished.areas(*settings_.area));
    };
    for_each_strip(next_row, true, take ? 1 : settings_.threads, judge);
    batches.send(writer);
  });
  return {data_.cells - regions().open_cells, best.walls(),
          settings_.has_allowed ? std::optional(allowed_walls_) : std::nullopt, best.areas(settings_.area)};
}

}  // namespace gridreach::detail
