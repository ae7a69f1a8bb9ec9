#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

/// Each target defines this.
void fuzz(std::string_view input);

/// A crash is what libFuzzer notices.
inline void demand(bool holds, const char* rule) {
    if (holds) return;
    std::fprintf(stderr, "broken: %s\n", rule);
    std::abort();
}
