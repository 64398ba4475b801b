#include "formats/legend/references.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "base/near_miss.hpp"
#include "base/words.hpp"
#include "formats/legend/outline.hpp"
#include "formats/text/text.hpp"

namespace gridreach::detail {
namespace {

bool can_be_opened(const ReadThing& thing) { return thing.means(Meaning::door) || thing.means(Meaning::relay); }

class References {
 public:
  References(std::span<ReadThing> objects, std::span<ReadThing* const> all, const std::string& scope)
      : objects_(objects), scope_(scope) {
    for (Index i = 0; i < std::ssize(objects); ++i) {
      by_id_.emplace(objects[i].object->id, i);
      if (can_be_opened(objects[i]) && !objects[i].is_a_place())
        openable_.emplace_back(i, bounds_of(edges_of(objects[i].object->shapes[0])));
      if (!objects[i].thing->name.empty()) by_name_.emplace(objects[i].thing->name, i);
    }
    for (const ReadThing* thing : all) {
      if (thing->gives_names()) key_names_.insert(thing->names.begin(), thing->names.end());
    }
  }

  void find_targets(ReadThing& from) {
    const Fit& fit = from.fits.back();
    const bool is_link = from.means(Meaning::link);
    if (fit.rule().has_destinations()) return;  // an Atlas resolves these links
    for (const std::string& field : is_link ? fit.rule().to : fit.rule().opens) {
      const Property* property = fit.property_named_by(field);
      if (property == nullptr || property->points.empty()) {
        for (const std::string& text : fit.fill_in({field}))
          add_named(from, text, property != nullptr && property->refers == Property::Refers::yes);
      } else if (is_link) {
        from.points.insert(from.points.end(), property->points.begin(), property->points.end());
      } else {
        for (std::size_t i = 0; i < property->points.size(); ++i)
          add_doors_at(from, property->points[i], property->values[i]);
      }
    }
    std::ranges::sort(from.targets);
  }

  // A door's key, or a condition, may be a property that refers to a key or switch object. Replaces each such id with
  // the names of that object.
  void name_keys_pointed_at(ReadThing& door, const Texts& fields, Texts& names) const {
    for (const std::string& field : fields) {
      const Property* property = door.fits.back().property_named_by(field);
      if (property == nullptr || property->refers == Property::Refers::no) continue;
      for (const std::string& id : property->values) {
        const auto found = by_id_.find(id);
        if (found == by_id_.end() || !objects_[found->second].gives_names()) continue;
        const ReadThing& key = objects_[found->second];
        if (property->refers == Property::Refers::perhaps && !is_taken_as_reference(door, field, key)) continue;
        std::erase(names, id);
        names.insert(names.end(), key.names.begin(), key.names.end());
      }
    }
  }

  void give_names_to_doors(ReadThing& key) const {
    if (key.targets.empty()) return;
    if (key.names.empty())
      key.names = {own_key_name(*key.thing, cat(scope_, key.thing->tileset, ' ', tile_text(*key.thing)))};
    std::set<Index> seen;
    for (std::vector<Index> pending = key.targets; !pending.empty();) {
      const Index next = pending.back();
      pending.pop_back();
      if (!seen.insert(next).second) continue;
      ReadThing& to = objects_[next];
      if (to.means(Meaning::relay)) pending.insert(pending.end(), to.targets.begin(), to.targets.end());
      if (to.means(Meaning::door)) to.names.insert(to.names.end(), key.names.begin(), key.names.end());
    }
  }

 private:
  // For a plain number in a class whose definition is missing. It is taken as a key name if some key has that name, and
  // otherwise as an object id.
  bool is_taken_as_reference(ReadThing& door, const std::string& field, const ReadThing& key) const {
    if (key_names_.contains(key.object->id)) return false;
    if (key.names != Texts{own_key_name(*key.thing, scope_ + key.object->id)}) {
      door.faults.push_back(cat(
          door.label(), ": its ", field, " is ", key.object->id, ", which may be a name or may point at ", key.label(),
          "; keep the .tiled-project beside or above the map, since only that tells an object from a number"));
    }
    return true;
  }

  void add_named(ReadThing& from, const std::string& text, bool is_an_id) {
    const auto& index = by_id_.contains(text) ? by_id_ : by_name_;
    std::vector<Index> named;
    for (auto [entry, end] = index.equal_range(text); entry != end; ++entry) named.push_back(entry->second);
    const auto is_ignored = [&](Index i) { return objects_[i].means(Meaning::ignore); };
    if (!std::ranges::all_of(named, is_ignored)) std::erase_if(named, is_ignored);
    from.targets.insert(from.targets.end(), named.begin(), named.end());
    const bool is_link = from.means(Meaning::link);
    const auto is_of_use = [&](Index i) {
      return is_link || can_be_opened(objects_[i]) || objects_[i].means(Meaning::ignore);
    };
    const std::string start = cat(from.label(), is_link ? " leads to " : " opens ");
    const auto is_unlike_the_first = [&](Index i) {
      return objects_[i].thing->classes != objects_[named[0]].thing->classes;
    };
    if (!is_an_id && &index == &by_id_ && by_name_.contains(text) && objects_[named[0]].thing->name != text) {
      from.faults.push_back(cat(start, in_quotes(text), ", which is the id of ", objects_[named[0]].label(),
                                " and is also the name of ", objects_[by_name_.find(text)->second].label(),
                                "; use names that are not numbers"));
    } else if (is_link && from.thing->name != text && std::ranges::any_of(named, is_unlike_the_first)) {
      from.faults.push_back(
          cat(start, in_quotes(text), ", which names objects of several classes; give them different names"));
    } else if (named.empty() && is_link) {
      from.missing_ends.push_back(cat(in_quotes(text), ", and no object has that id or name", hint(from, text, true)));
    } else if (named.empty()) {
      from.faults.push_back(
          cat(start, in_quotes(text), ", and no object has that id or name", hint(from, text, is_link)));
    } else if (std::ranges::none_of(named, is_of_use)) {
      from.faults.push_back(cat(start, objects_[named[0]].label(), ", which is no door or relay; ",
                                R"(give it a rule with is = "door", or is = "ignore")"));
    }
  }

  void add_doors_at(ReadThing& from, Point point, const std::string& text) const {
    const std::size_t before = from.targets.size();
    for (const auto& [i, box] : openable_) {
      if (point.x < box.x || point.x > box.x + box.width || point.y < box.y || point.y > box.y + box.height) continue;
      const ReadThing& other = objects_[i];
      if (other.level != from.level) continue;
      const auto is_there = [&](const Shape& shape) { return holds(shape, point); };
      if (std::ranges::any_of(other.object->shapes, is_there)) from.targets.push_back(i);
    }
    if (from.targets.size() > before) return;
    from.faults.push_back(cat(from.label(), " opens the point ", text, ", and no entity there is a door or relay"));
  }

  std::string hint(const ReadThing& from, const std::string& text, bool is_link) {
    constexpr Index most_hints = 40;  // each hint scans all the objects
    if (++hints_ > most_hints) return "";
    const auto is_known = [&](std::string_view part) {
      return by_id_.contains(cat(part)) || by_name_.contains(cat(part));
    };
    for (const char separator : {',', ';', '|', ' '}) {
      const std::vector<std::string_view> parts = split_at(text, separator);
      if (parts.size() > 1 && std::ranges::any_of(parts, is_known)) {
        return cat("; if it is a list, give its rule split = \"", separator, '"');
      }
    }
    const ReadThing* nearest = nullptr;
    std::size_t least = SIZE_MAX;
    for (const ReadThing& other : objects_) {
      if (&other == &from || (!is_link && !can_be_opened(other))) continue;
      for (const std::string& word : {other.thing->name, other.object->id}) {
        const std::size_t edits = edit_distance(word, text);
        const std::size_t letters = std::max(word.size(), text.size());
        if (edits < std::min(least, letters) && edits <= (letters < 6 ? 1 : 2))
          std::tie(nearest, least) = std::pair(&other, edits);
      }
    }
    return nearest == nullptr ? "" : cat("; did you mean ", nearest->label(), '?');
  }

  std::span<ReadThing> objects_;
  const std::string& scope_;
  std::unordered_multimap<std::string, Index> by_id_, by_name_;
  std::vector<std::pair<Index, Box>> openable_;
  std::set<std::string> key_names_;
  Index hints_ = 0;
};

}  // namespace

void follow_references(std::span<ReadThing> objects, std::span<ReadThing* const> all, const std::string& scope) {
  References references(objects, all, scope);
  for (ReadThing* thing : all) {
    const Rule* rule = thing->rule();
    if (rule == nullptr) continue;
    references.find_targets(*thing);
    if (rule->is == Meaning::door) references.name_keys_pointed_at(*thing, rule->key, thing->names);
    for (const auto& [field, texts] : rule->conditions) {
      if (field != "takes") references.name_keys_pointed_at(*thing, texts, thing->conditions[field]);
    }
  }
  for (ReadThing* thing : all) {
    if (thing->gives_names()) references.give_names_to_doors(*thing);
  }
}

}  // namespace gridreach::detail
