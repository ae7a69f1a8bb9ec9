#include "engine/core/notice.hpp"

namespace stowage {

std::string_view toString(Severity severity) {
    switch (severity) {
    case Severity::Error: return "error";
    case Severity::Warning: return "warning";
    case Severity::Info: break;
    }
    return "info";
}

std::string toString(const Notice& notice) {
    std::string text = notice.location.file.str();
    if (!text.empty() && notice.location.line > 0) text += fmt::format(":{}", notice.location.line);
    if (!text.empty()) text += ": ";
    if (!notice.object.empty()) text += notice.object + ": ";
    return text + notice.message;
}

} // namespace stowage
