#include "play/key_flood.hpp"

#include <algorithm>

namespace gridreach::detail {

KeyFlood::KeyFlood(const PlayMoves& moves, const MarksInPlay& marks, std::span<const Pos> sources, int threads)
    : marks_(marks),
      graph_(moves.plain, threads, moves.cells_of_special_links()),
      layout_(graph_.take_arcs(), moves, marks, [&](Pos at) { return place_at(at); }),
      best_(layout_, marks),
      sphere_of_(graph_.size(), -1),
      found_(marks.ring.size()) {
  for (const Pos at : sources) best_.meet(layout_.landing_on(place_at(at)));
  while (!best_.is_over()) add_sphere(best_.play_round());
}

Place KeyFlood::place_at(Pos at) const {
  const Node node = graph_.node_at(at);
  return node != 0 ? node : -1;
}

// A round is a sphere only if it reaches a new cell, item or key name.
void KeyFlood::add_sphere(const BestCase::Round& round) {
  Sphere sphere;
  for (const Place place : round.places) {
    const Node node = layout_.ground_of(place);
    if (layout_.is_gate(place) || sphere_of_[node] >= 0) continue;
    sphere_of_[node] = static_cast<std::int32_t>(spheres_.size());
    sphere.cells += graph_.cells(node);
  }
  for (const Index pickup : round.pickups) sphere.items += marks_.pickups[pickup].is_key() ? 0 : 1;
  for (const Index name : round.names) {
    if (!found_[name]) sphere.keys.push_back(marks_.ring.name(name));
    found_[name] = true;
  }
  std::ranges::sort(sphere.keys);
  if (sphere.cells > 0 || sphere.items > 0 || !sphere.keys.empty()) spheres_.push_back(std::move(sphere));
}

}  // namespace gridreach::detail
