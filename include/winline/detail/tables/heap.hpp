#pragma once

#include <algorithm>
#include <functional>
#include <utility>

#include <winline/detail/memory/array.hpp>

namespace winline::detail {

/// A metered priority queue, which gives the least item by `>` first. Unlike a `RadixHeap`, it
/// takes items in any order.
template <class Item>
class Heap {
 public:
  explicit Heap(Meter& meter) : items_(meter) {}

  bool empty() const { return items_.empty(); }

  void push(const Item& item) {
    items_.push(item);
    std::push_heap(items_.begin(), items_.end(), std::greater());
  }

  Item pop() {
    std::pop_heap(items_.begin(), items_.end(), std::greater());
    Item least = std::move(items_.back());
    items_.pop();
    return least;
  }

 private:
  Array<Item> items_;
};

}  // namespace winline::detail
