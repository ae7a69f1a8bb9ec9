#include "app/cli/console.hpp"

#include "engine/core/text.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>

namespace stowage::cli {

void complain(const Notice& notice) {
    std::fputs((printable(toString(notice)) + "\n").c_str(), stderr);
}

void warn(const Notices& notices) {
    for (const Notice& notice : notices)
        if (notice.severity == Severity::Warning) complain(notice);
}

int refuse(const Notices& faults) {
    for (const Notice& fault : faults) complain(fault);
    return kBadInput;
}

int refuse(std::string message) {
    return refuse(Notices{{.severity = Severity::Error, .message = std::move(message)}});
}

int print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) return kRan;
    return refuse(fmt::format("cannot write the result: {}", std::strerror(errno)));
}

} // namespace stowage::cli
