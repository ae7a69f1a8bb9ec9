#pragma once

#include "engine/api/expectation.hpp"
#include "engine/manifest/document/reader.hpp"

namespace stowage::manifest {

/// Steps through the rest of its document, and a goal. It takes no part in a run.
struct Lesson : api::Object {
    /// What the window is turned to.
    struct Scene {
        SourceLocation location;
        Time at{0};
        std::string select;  ///< As `stowage --select` takes it.
        std::string devices; ///< A CEL selector, whose matches light up.
        std::string view;
        Value change;                        ///< Made first, and it stays for the steps that follow.
        std::vector<api::Expectation> facts; ///< That the text states.
    };
    struct Step {
        std::string text;
        Scene scene;
        /// If there are any, the text asks a question.
        std::vector<std::string> choices;
        int answer = 0;
        std::string reveal;
        Scene revealed;
    };

    std::string title;
    std::string summary;
    Duration length{0};
    std::vector<Step> steps;

    std::string goal;
    std::string hint;
    Scene goalScene;
    std::vector<api::Expectation> goalExpectations;
    std::string solution;
    Scene solved;

    /// In the order in which they are shown: each step's, and after it its reveal's; the goal's; the solution's.
    std::vector<const Scene*> scenes() const;
};

/// Null if it has none.
std::shared_ptr<const Lesson> lessonOf(const Document& document);
/// With the changes of the lesson's scenes made, up to and including `last`.
Read<Document> documentAt(Document start, const Lesson& lesson, const Lesson::Scene& last);

} // namespace stowage::manifest
