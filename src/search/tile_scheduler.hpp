// Dijkstra's search with tiles for nodes. The tile that has been offered the least value is settled whole, and what
// that lowers on its edges, or along its arcs, is offered on.
//
// The least of all offers is final, so each visit finishes at least one cell of an edge, or one end of an arc. That
// bounds the visits to a tile, whatever the costs: the time is linear in the cells, but for the queue's logarithm. Most
// tiles take one to three. Values only fall, and toward the one fixed point, so the order of visits changes no bit of
// the result; that is what lets threads share them.
#pragma once

#include <atomic>
#include <bitset>
#include <mutex>
#include <optional>

#include "search/offer_queue.hpp"
#include "search/sweeps.hpp"
#include "search/tile_kernels.hpp"

namespace gridreach::detail {

/// How a tile is settled.
enum class Method : std::uint8_t { not_chosen, sweeps, queue };

template <class Value>
struct TileRecord {
  using Tile = TileOf<Value>;
  TileRecord() {
    top.fill(Tile::unreached);
    left.fill(Tile::unreached);
  }

  typename Tile::Edge top, left;  ///< its other two edges are those of its neighbours
  typename Tile::Bits open;       ///< read when its method is chosen
  /// Null before its first visit. They follow from its edges, so their room may be taken away again between visits.
  Value* cells = nullptr;
  /// By edge: the cells that neighbours have lowered since its last visit.
  std::array<typename Tile::Line, 4> offered{};
  Value least_offered = Tile::unreached;
  Method method = Method::not_chosen;
  bool is_busy = false, has_extras = false;
};

/// Where a search keeps the cells of its tiles.
template <class Value>
class TileRoom {
 public:
  struct Given {
    Value* cells;
    const typename TileOf<Value>::Columns* done = nullptr;  ///< open cells that are not to be entered
  };
  virtual Given give(TileId tile, TileRecord<Value>& record) = 0;
  /// Where they are or will be, if that is known at no cost.
  [[nodiscard]] virtual const Value* foresee(TileId /*tile*/) const { return nullptr; }

 protected:
  ~TileRoom() = default;
};

template <class Value>
class TileScheduler {
 public:
  using Tile = TileOf<Value>;
  using Record = TileRecord<Value>;

  /// Both must outlive this. With `is_local`, it takes no time or memory for tiles that it does not meet.
  TileScheduler(const MoveGraph& graph, TileRoom<Value>& room, bool is_local);

  /// Before the first visit.
  void add_source(Node node);
  [[nodiscard]] bool has_sources() const { return records_.size() > 0 || !landings_met_.empty(); }
  /// The limit falls to its value, once it has one.
  void add_goal(Pos at);
  /// Values up to the limit are found. Those past it may be too great.
  void lower_limit(Value limit) { limit_ = std::min(limit_, limit); }
  [[nodiscard]] Value limit() const { return limit_; }

  /// Returns false if no tile is left within the limit.
  bool visit_next();
  /// What the tile last visited had been offered. All values under it are final.
  [[nodiscard]] Value front() const { return front_; }
  /// Visits all that are left. With more than one thread, the room must take no tile's cells away.
  void run(int threads);

  /// As the share of the tiles that it has met, with that many of earlier searches.
  void report_progress(Index tiles_before = 0) const;

  [[nodiscard]] const TileLayout<Value>& layout() const { return layout_; }
  /// Null if it was not visited. If their room was taken away they are found again, and last until the next call.
  const Value* cells_of(TileId tile);
  [[nodiscard]] const std::vector<Value>& landings() const { return landings_; }

  /// Forgets all values, goals and the limit, to begin another search. Landings that were under the limit stay closed,
  /// and those that were at it are sources.
  void restart();

 private:
  struct Seed {
    int cell;
    Value value;
  };
  struct Exit {
    int cell;
    Node to;  // -1 for a goal
    Value cost, last_offered = Tile::unreached;
  };
  // What few tiles have.
  struct Extras {
    std::vector<Seed> seeds;  // offers along arcs
    std::size_t seeds_taken = 0;
    std::vector<Exit> exits;
    typename Tile::Bits shut{}, catching{}, sources{};
  };
  // One thread's visit, with its own copies of what other threads may change meanwhile.
  struct Visitor : TileVisit<Value> {
    Pos place{};
    Record* record = nullptr;
    Extras* extras = nullptr;
    std::optional<typename TileRoom<Value>::Given> blank{};  // if its cells are yet to be cleared
    std::vector<Seed> seeds{};
  };

  Extras& extras_of(TileId tile);
  void mark_in_every_tile(Pos at, typename Tile::Bits Extras::* plane);
  void offer(Node node, Value value);
  Extras& queue_for_extras(TileId tile, Value value);
  void queue(TileId tile, Record& record, Value value);
  TileId next_tile();
  void fetch_ahead(Visitor& visitor, TileId tile) const;
  void begin(Visitor& visitor, TileId tile);
  void take_extras(Visitor& visitor, TileId tile);
  void choose_method(Visitor& visitor);
  void settle(Visitor& visitor);
  void pass_on(const Visitor& visitor);
  void pass_along_exits(const Visitor& visitor);
  TileId claim_next_tile();
  void visit_unlocked(Visitor& visitor, TileId tile, std::unique_lock<SpinLock>& lock);
  void work_with_others();

  const MoveGraph& graph_;
  TileRoom<Value>& room_;
  const TileLayout<Value> layout_;
  const TileKernels<Value> kernels_;
  const Settle<Value> settle_by_sweeps_;
  Value limit_ = Tile::greatest, front_ = 0;
  TileTable<Record> records_;
  OfferQueue<Value> queue_;  // past the ids of tiles come those of landings
  std::unordered_map<TileId, Extras> extras_;
  std::bitset<4096> may_have_extras_;  // by id, modulo its size; it spares most tiles a lookup
  std::vector<Value> landings_;
  std::vector<Index> landings_met_;
  Visitor visitor_{{graph_}};

  SpinLock lock_;  // guards all that threads share: the queue, the records and the extras
  int busy_ = 0;
  std::atomic<bool> is_cancelled_ = false;
};

}  // namespace gridreach::detail
