// Serialises the messages between Dask tasks. Sender and receiver run the same release, and no message is stored.
#pragma once

#include <cstring>
#include <string>
#include <type_traits>
#include <vector>

#include "binding.hpp"
#include "label/seams.hpp"
#include "label/size_tally.hpp"

namespace gridreach::python {

/// Each message lists its fields once, for both sending and receiving.
template <class Wire>
void transfer(Wire& wire, detail::BorderSummary& summary) {
  wire(summary.rows, summary.cols, summary.regions_above, summary.parts, summary.classes, summary.measures,
       summary.areas);
  for (auto& side : summary.border) wire(side);
}
template <class Wire>
void transfer(Wire& wire, detail::MergeOutcome& outcome) {
  wire(outcome.parts, outcome.labels_before, outcome.measures, outcome.areas);
  for (auto& side : outcome.halo) wire(side);
}
template <class Wire>
void transfer(Wire& wire, detail::RegionFigures& figures) {
  wire(figures.count, figures.open_cells, figures.largest_sizes, figures.sum_squares, figures.open_area,
       figures.largest_areas, figures.squared_areas);
}

template <class Direction>
class Wire {
 public:
  template <class... Fields>
  void operator()(Fields&... fields) {
    (move(fields), ...);
  }

 private:
  friend Direction;
  Wire() = default;
  void move_bytes(void* bytes, std::size_t count) { static_cast<Direction*>(this)->move_bytes(bytes, count); }

  template <class T>
  void move(T& field) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      move_bytes(&field, sizeof field);
    } else {
      transfer(*this, field);
    }
  }
  template <class T>
  void move(std::vector<T>& items) {
    std::size_t count = items.size();
    move(count);
    items.resize(count);
    if constexpr (std::is_trivially_copyable_v<T>) {
      if (count > 0) move_bytes(items.data(), count * sizeof(T));
    } else {
      for (T& item : items) move(item);
    }
  }
};

struct Sender : Wire<Sender> {
  void move_bytes(void* bytes, std::size_t count) { sent.append(static_cast<const char*>(bytes), count); }
  std::string sent;
};

struct Receiver : Wire<Receiver> {
  void move_bytes(void* bytes, std::size_t count) {
    if (count > left.size()) throw InputError("a message between tasks is cut short; do all workers run one release?");
    left.remove_prefix(left.copy(static_cast<char*>(bytes), count));
  }
  std::string_view left;
};

template <class Message>
nb::bytes send(Message message) {
  Sender sender;
  sender(message);
  return nb::bytes(sender.sent.data(), sender.sent.size());
}

template <class Message>
Message receive(const nb::bytes& bytes) {
  Receiver receiver;
  receiver.left = {bytes.c_str(), bytes.size()};
  Message message;
  receiver(message);
  return message;
}

}  // namespace gridreach::python
