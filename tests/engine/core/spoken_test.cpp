#include "engine/core/spoken.hpp"

#include "tests/support/catch.hpp"

namespace stowage {

using namespace std::chrono_literals;

TEST_CASE("Figures are spelled for people", "[text]") {
    const std::pair<std::string, std::string> cases[] = {
        {spoken(59s), "59 s"},
        {spoken(185min), "3 h 05 min"},
        {spoken(52h), "2 d 4 h"},
        {clockTime(3723s), "1:02:03"},
        {spokenNumber(16384), "16,384"},
        {spokenNumber(100), "100"},
        {spokenNumber(0), "0"},
        {spokenGpus(0.25), "0.25 GPU"},
        {spokenBytes(std::int64_t{80} << 30), "80 GiB"},
        {spokenRound(90s), "1 min 30 s"},
        {spokenRound(4h), "4 h"},
        {clockTime(52h), "2 d 4:00:00"},
        {spokenNumber(0.125), "0.13"},
        {spokenNumber(1234567), "1,234,567"},
        {spokenNumber(-0.001), "0"},
        {spokenNumber(-1234.5), "-1,234.5"},
        {spokenMoney(55.04), "$55.04"},
        {spokenMoney(1204.4), "$1,204"},
        {spokenMoney(2.9999), "$3"},
        {spokenCount(1, "pod"), "1 pod"},
        {spokenCount(2048, "server"), "2,048 servers"},
    };
    for (const auto& [got, want] : cases) CHECK(got == want);
}

} // namespace stowage
