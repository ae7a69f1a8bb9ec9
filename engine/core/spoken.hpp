#pragma once

#include "engine/core/time.hpp"

#include <fmt/format.h>

/// Figures as people read them, in the window and on a page alike.
namespace stowage {

/// In a steady width, for a figure that runs: `45 s`, `12 min`, `3 h 05 min`, `2 d 4 h`.
std::string spoken(Duration duration);
/// The two largest units, less one that is zero: `1 min 30 s`, `4 h`, `2 d`.
std::string spokenRound(Duration duration);
/// To the second: `3:05:00`, `2 d 4:00:00`.
std::string clockTime(Time time);
/// `80 GiB`, `9.8 GiB`, `512 MiB`.
std::string spokenBytes(std::int64_t bytes);
/// `16,384`, `2.5`, `0.13`.
std::string spokenNumber(double number);
/// `1 pod`, `2,048 servers`.
template <typename Number>
std::string spokenCount(Number count, std::string_view noun) {
    return fmt::format("{} {}{}", spokenNumber(static_cast<double>(count)), noun, count == 1 ? "" : "s");
}
/// `8 GPUs`, `1 GPU`, `0.25 GPU`.
std::string spokenGpus(double gpus);
/// `$1,204`, `$55.04`.
std::string spokenMoney(double amount);
/// `$55.04 / h`.
std::string spokenRate(double perHour);

} // namespace stowage
