#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace stowage::cli {

constexpr int kRan = 0;
constexpr int kCheckFailed = 1;
constexpr int kBadInput = 2;

struct Flag {
    /// `-o,--output`; with no dash, an argument that is known by its position.
    std::string_view names;
    /// Keeps its value when the flag is not given.
    std::variant<std::string*, std::vector<std::string>*, bool*, int*> target;
    std::string_view valueName;
    std::string_view help;
    bool required = false;
    std::vector<std::string> choices;
    int least = 0; ///< Of a number.
    int most = 1'000'000'000;
};

/// A subcommand, as data: only main.cpp includes the parser, whose header is slow to compile.
struct Command {
    std::string_view name;
    std::string_view summary;
    std::vector<Flag> flags;
    /// Gives the exit status. It owns what the flags point at.
    std::function<int()> run;
};

inline std::vector<Flag> operator+(std::vector<Flag> flags, const std::vector<Flag>& more) {
    flags.insert(flags.end(), more.begin(), more.end());
    return flags;
}

/// In the order of `--help`.
std::vector<Command> allCommands();

} // namespace stowage::cli
