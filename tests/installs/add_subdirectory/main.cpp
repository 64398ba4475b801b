#include <gridreach/gridreach.hpp>

int main() {
  gridreach::Map map(1, 3);
  map.set({0, 1}, gridreach::Cell::wall);
  return gridreach::regions(map).count() == 2 ? 0 : 1;
}
