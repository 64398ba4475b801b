#include "kernels/frontier.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

#include "map/words.hpp"

namespace gridreach::detail {
namespace {

constexpr Word left_column = 0x0101010101010101;
constexpr Word right_column = left_column << 7;

struct FloorTile {
  Word unseen;  // open and not yet reached
  Word next;    // reached by the step being made
  [[nodiscard]] static Word enter(int /*direction*/) { return ~Word{0}; }
  [[nodiscard]] static Word exit(int /*direction*/) { return ~Word{0}; }
  [[nodiscard]] static Word full() { return ~Word{0}; }
  void read_sides(const TileLayout& /*layout*/, const Terrain& /*terrain*/, TileId /*id*/) {}
};

struct PipeTile {
  Word unseen, next;
  std::array<Word, 4> enters, exits;
  Word all_sides;
  [[nodiscard]] Word enter(int direction) const { return enters[direction]; }
  [[nodiscard]] Word exit(int direction) const { return exits[direction]; }
  [[nodiscard]] Word full() const { return all_sides; }
  void read_sides(const TileLayout& layout, const Terrain& terrain, TileId id) {
    all_sides = ~Word{0};
    for (int side = 0; side < 4; ++side) {
      enters[side] = layout.read(terrain.enter[side], id);
      exits[side] = layout.read(terrain.exit[side], id);
      all_sides &= enters[side] & exits[side];
    }
  }
};

// Eight words of eight rows become the eight tiles that they cover.
void transpose_bytes(std::array<Word, 8>& words) {
  constexpr std::array<Word, 3> low_halves{0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF, 0x00000000FFFFFFFF};
  for (int level = 0; level < 3; ++level) {
    const int span = 1 << level;
    for (int i = 0; i < 8; ++i) {
      if ((i & span) != 0) continue;
      const Word swapped = ((words[i] >> (8 * span)) ^ words[i + span]) & low_halves[level];
      words[i] ^= swapped << (8 * span);
      words[i + span] ^= swapped;
    }
  }
}

// Every tile of the map, in an array.
template <class Tile>
class AllTiles {
 public:
  AllTiles(const TileLayout& layout, const Terrain& terrain) : tiles_(make_buffer<Tile>(layout.end())) {
    std::fill_n(tiles_.get(), layout.end(), Tile{});
    for (Index band = 0; band < layout.down(); ++band) {
      for (Index w = 0; w < terrain.open.words(); ++w) {
        std::array<Word, 8> words{};
        for (Index r = 0; r < std::min<Index>(8, layout.rows() - band * 8); ++r) {
          words[r] = terrain.open.row(band * 8 + r)[w];
        }
        transpose_bytes(words);
        const TileId first = layout.tile({band * 8, w * 64});
        for (TileId i = 0; i < std::min<Index>(8, layout.across() - w * 8); ++i) {
          tiles_[first + i].unseen = words[i];
          tiles_[first + i].read_sides(layout, terrain, first + i);
        }
      }
    }
  }
  Tile& operator[](TileId id) { return tiles_[id]; }

 private:
  Buffer<Tile> tiles_;
};

// Only the tiles that the search touches, read from the map when it does.
template <class Tile>
class TouchedTiles {
 public:
  TouchedTiles(const TileLayout& layout, const Terrain& terrain) : layout_(layout), terrain_(terrain) {}
  Tile& operator[](TileId id) {
    const auto [entry, added] = tiles_.try_emplace(id);
    if (added) {
      entry->second.unseen = layout_.read(terrain_.open, id);
      entry->second.read_sides(layout_, terrain_, id);
    }
    return entry->second;
  }

 private:
  const TileLayout& layout_;
  const Terrain& terrain_;
  std::unordered_map<TileId, Tile> tiles_;
};

// Gathers the next frontier. A wide frontier makes every branch a coin toss, so it is gathered without any; a narrow
// one, in a corridor, is predictable, and skipping the tiles that it does not enter is faster.
template <class Tiles, bool kNarrow>
struct Gatherer {
  Tiles& tiles;
  Arrival* end;

  // `pick` keeps those of the offered cells that the tile lets in.
  template <class Pick>
  [[gnu::always_inline]] void offer(TileId id, Word offered, const Pick& pick) {
    if (kNarrow && offered == 0) return;
    auto& tile = tiles[id];
    const Word cells = pick(tile) & tile.unseen;
    if (kNarrow && cells == 0) return;
    const Word before = tile.next;
    tile.next = before | cells;
    end->tile = id;
    end += static_cast<int>(before == 0) & static_cast<int>(cells != 0);
  }
  [[gnu::always_inline]] void offer(TileId id, Word cells) {
    offer(id, cells, [&](const auto&) { return cells; });
  }

  template <int kConnectivity>
  [[gnu::always_inline]] void step_from(TileId id, Word cells, TileId across) {
    const auto& here = tiles[id];
    const Word up = cells & here.exit(kNorth), down = cells & here.exit(kSouth);
    const Word left = cells & here.exit(kWest), right = cells & here.exit(kEast);
    // Diagonal moves are a move to the side, which may leave the tile, and then one up or down.
    const Word free = kConnectivity == 8 ? cells & here.full() : 0;
    const Word aside = (free & ~left_column) >> 1 | (free & ~right_column) << 1;
    const Word past_left = (free & left_column) << 7, past_right = (free & right_column) >> 7;

    const auto cross = [&](TileId to, int side, Word straight, Word diagonal) {
      offer(to, straight | diagonal,
            [&](const auto& tile) { return (straight & tile.enter(side)) | (diagonal & tile.full()); });
    };
    offer(id, ~Word{0}, [&](const auto& tile) {
      return (up >> 8 & tile.enter(kSouth)) | (down << 8 & tile.enter(kNorth)) |
             ((left & ~left_column) >> 1 & tile.enter(kEast)) | ((right & ~right_column) << 1 & tile.enter(kWest)) |
             ((aside >> 8 | aside << 8) & tile.full());
    });
    cross(id - across, kSouth, up << 56, aside << 56);
    cross(id + across, kNorth, down >> 56, aside >> 56);
    cross(id - 1, kEast, (left & left_column) << 7, past_left >> 8 | past_left << 8);
    cross(id + 1, kWest, (right & right_column) >> 7, past_right >> 8 | past_right << 8);
    if constexpr (kConnectivity == 8) {
      cross(id - across - 1, 0, 0, past_left << 56);
      cross(id - across + 1, 0, 0, past_right << 56);
      cross(id + across - 1, 0, 0, past_left >> 56);
      cross(id + across + 1, 0, 0, past_right >> 56);
    }
  }
};

template <class Tiles, int kConnectivity>
class Walker {
 public:
  explicit Walker(const Search& search)
      : search_(search), layout_(search.terrain.rows(), search.terrain.cols()), tiles_(layout_, search.terrain) {
    for (const Pos at : search.shut) tiles_[layout_.tile(at)].unseen &= ~TileLayout::bit(at);
    for (const Link& link : search.links) {
      links_.emplace(layout_.tile(link.from), std::pair(TileLayout::bit(link.from), link.to));
      if (!link.one_way) links_.emplace(layout_.tile(link.to), std::pair(TileLayout::bit(link.to), link.from));
    }
  }

  void run(const OnArrivals& on_arrivals) {
    make_room(std::ssize(search_.sources));
    Gatherer<Tiles, true> gatherer{tiles_, log_.data()};
    for (const Pos at : search_.sources) gatherer.offer(layout_.tile(at), TileLayout::bit(at));
    end_ = settle(log_.data(), gatherer.end, 0) - log_.data();

    // The log ends with the frontier. Once it holds a batch, all before the frontier is reported and dropped.
    Index first_step = 0;
    for (;;) {
      make_room((kConnectivity + 1) * (end_ - frontier_) + std::ssize(links_));
      const Index steps_left = search_.most_steps - first_step;
      if (frontier_ == end_ || step_ == steps_left) break;
      if (end_ - frontier_ <= narrow) {
        advance<true>(steps_left);
      } else {
        advance<false>(step_ + 1);
      }
      if (frontier_ < batch) continue;
      on_arrivals({log_.data(), static_cast<std::size_t>(frontier_)}, first_step);
      for (Index i = frontier_; i < end_; ++i) log_[i - frontier_] = {log_[i].cells, log_[i].tile, 0};
      end_ -= std::exchange(frontier_, 0);
      first_step += std::exchange(step_, 0);
    }
    on_arrivals({log_.data(), static_cast<std::size_t>(end_)}, first_step);
  }

 private:
  static constexpr Index batch = 4096;
  static constexpr Index narrow = 4;

  // Room for one step from the frontier, or for a batch of narrow steps if the log is well under way.
  void make_room(Index arrivals) {
    const Index wanted = end_ + std::min(arrivals, layout_.end()) + 1;
    if (wanted > std::ssize(log_)) log_.resize(wanted + wanted / 2 + 256);
  }

  [[gnu::always_inline]] Arrival* settle(Arrival* arrival, Arrival* end, std::uint32_t step) {
    for (; arrival != end; ++arrival) {
      auto& tile = tiles_[arrival->tile];
      arrival->cells = std::exchange(tile.next, 0);
      arrival->step = step;
      tile.unseen ^= arrival->cells;
    }
    return end;
  }

  // Makes steps until `last_step`, or until the frontier is empty or wide or the log might not hold another step.
  template <bool kNarrow>
  void advance(Index last_step) {
    Arrival* frontier = log_.data() + frontier_;
    Arrival* end = log_.data() + end_;
    const Index room = std::min(batch, std::ssize(log_) - (kConnectivity + 1) * narrow - std::ssize(links_) - 1);
    const auto across = static_cast<TileId>(layout_.across());
    const bool has_links = !links_.empty();
    Index step = step_;
    do {
      Gatherer<Tiles, kNarrow> gatherer{tiles_, end};
      if (has_links) gatherer.end = follow_links(frontier, end);
      for (; frontier != end; ++frontier) {
        gatherer.template step_from<kConnectivity>(frontier->tile, frontier->cells, across);
      }
      end = settle(end, gatherer.end, static_cast<std::uint32_t>(++step));
    } while (step < last_step && end != frontier && end - frontier <= narrow && end - log_.data() < room);
    frontier_ = frontier - log_.data();
    end_ = end - log_.data();
    step_ = step;
  }

  Arrival* follow_links(const Arrival* frontier, Arrival* end) {
    Gatherer<Tiles, true> gatherer{tiles_, end};
    for (; frontier != end; ++frontier) {
      for (auto [link, last] = links_.equal_range(frontier->tile); link != last; ++link) {
        const auto [from, to] = link->second;
        if ((frontier->cells & from) != 0) gatherer.offer(layout_.tile(to), TileLayout::bit(to));
      }
    }
    return gatherer.end;
  }

  const Search& search_;
  TileLayout layout_;
  Tiles tiles_;
  std::unordered_multimap<TileId, std::pair<Word, Pos>> links_;
  std::vector<Arrival> log_;
  Index frontier_ = 0, end_ = 0;  // in the log
  Index step_ = 0;                // the frontier's
};

template <class Tiles>
void walk(const Search& search, const OnArrivals& on_arrivals) {
  if (search.connectivity == 4) {
    Walker<Tiles, 4>(search).run(on_arrivals);
  } else {
    Walker<Tiles, 8>(search).run(on_arrivals);
  }
}

}  // namespace

bool stays_local(const Search& search) {
  // A tile kept in a hash table costs about as much as reading this many into an array.
  constexpr double cost_of_a_touched_tile = 100;
  const double tiles_across = static_cast<double>(search.most_steps) / 4 + 3;
  const double touched = static_cast<double>(search.sources.size()) * tiles_across * tiles_across;
  const auto all = static_cast<double>(TileLayout(search.terrain.rows(), search.terrain.cols()).end());
  return touched * cost_of_a_touched_tile < all;
}

void walk_frontier(const Search& search, const OnArrivals& on_arrivals) {
  const Terrain& terrain = search.terrain;
  if (TileLayout(terrain.rows(), terrain.cols()).end() > UINT32_MAX) {
    throw InputError(cat("a map of ", terrain.rows(), " x ", terrain.cols(), " is too large to walk; crop it"));
  }
  if (stays_local(search)) {
    (terrain.has_sides() ? walk<TouchedTiles<PipeTile>> : walk<TouchedTiles<FloorTile>>)(search, on_arrivals);
  } else {
    (terrain.has_sides() ? walk<AllTiles<PipeTile>> : walk<AllTiles<FloorTile>>)(search, on_arrivals);
  }
}

}  // namespace gridreach::detail
