// Runs lifelib's engines on a B3/S23 file, and prints the population and the seconds of the update alone.
// Usage: lifelib tiles|hashlife FILE GENERATIONS
#include <chrono>
#include <iostream>

#include "pattern2.h"
#include "upattern.h"

int main(int, char** arguments) {
    apg::lifetree<uint32_t, 1> tree(4000);
    apg::pattern pattern(&tree, std::string(arguments[2]));
    const uint64_t generations = std::stoull(arguments[3]);
    const bool uses_tiles = std::string(arguments[1]) == "tiles";
    apg::upattern<apg::VTile28, 28> tiles;
    if (uses_tiles) {
        std::vector<apg::bitworld> planes{pattern.flatlayer(0)};
        tiles.insertPattern(planes);
    }

    const auto started = std::chrono::steady_clock::now();
    if (uses_tiles) {
        tiles.advance(0, 0, generations);
    } else {
        pattern = pattern.advance(generations);
    }
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started;
    // lifelib counts modulo a number of its caller's choice.
    std::cout << (uses_tiles ? tiles.totalPopulation() : pattern.popcount(1000000007)) << ' ' << elapsed.count() << '\n';
}
