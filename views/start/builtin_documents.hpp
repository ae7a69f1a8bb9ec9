#pragma once

#include <QString>

#include <string_view>
#include <vector>

namespace stowage::views {

/// A sample or a lesson, as it is offered.
struct BuiltinDocument {
    std::string_view path; ///< For Session::openSample.
    QString title;
    QString folder; ///< Of a sample that is one of a set.
    QString summary;
};

/// Those that stand alone come first.
const std::vector<BuiltinDocument>& builtinSamples();
/// In the order of a class.
const std::vector<BuiltinDocument>& builtinLessons();

} // namespace stowage::views
