// A value that is computed when it is first needed.
#pragma once

#include <mutex>
#include <optional>

namespace gridreach::detail {

/// Safe to use from many threads. No lock is held while it computes, because a listener may wait for a lock of its own.
/// So two threads may both compute the value.
template <class Value>
class Lazy {
 public:
  template <class Compute>
  const Value& get(const Compute& compute) const {
    std::unique_lock lock(mutex_);
    if (value_) return *value_;
    lock.unlock();
    Value computed = compute();
    lock.lock();
    return value_ ? *value_ : value_.emplace(std::move(computed));
  }

 private:
  mutable std::mutex mutex_;
  mutable std::optional<Value> value_;
};

}  // namespace gridreach::detail
