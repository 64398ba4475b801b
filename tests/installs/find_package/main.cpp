#include <gridreach/files.hpp>

int main() { return gridreach::keys(gridreach::parse("@aA$")).items() == 1 ? 0 : 1; }
