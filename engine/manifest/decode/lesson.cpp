#include "engine/manifest/decode/lesson.hpp"

#include "engine/cel/selector.hpp"
#include "engine/manifest/decode/expectations.hpp"
#include "engine/manifest/document/lesson.hpp"

namespace stowage::manifest {
namespace {

constexpr std::string_view kSceneFields = "text at select devices view change facts";
constexpr std::size_t kMostSteps = 100, kMostChoices = 6;

std::string paragraph(const Field& field) {
    const std::string_view text = field.text();
    return std::string(text.substr(0, text.find_last_not_of('\n') + 1));
}

/// Only its form. What it makes of the document is known when it is made.
Value decodeChange(const Field& field) {
    field.allow("put patch remove scenario timeline");
    for (const char* list : {"put", "timeline"}) field[list].items();
    field["scenario"].members();
    field["remove"].names();
    for (const Field& patch : field["patch"].items()) {
        patch.allow("object merge")["object"].required().text();
        patch["merge"].required().members();
    }
    return field.value();
}

/// `at` is that of the scene before, and becomes this one's.
Lesson::Scene decodeScene(const Field& field, Time& at, std::string_view otherFields = {}) {
    field.allow(fmt::format("{}{}{}", kSceneFields, otherFields.empty() ? "" : " ", otherFields));
    at = field["at"].duration().value_or(at);
    field["view"].oneOf("cluster tenants", 0);
    Lesson::Scene scene{field.location(),
                        at,
                        std::string(field["select"].text()),
                        paragraph(field["devices"]),
                        std::string(field["view"].text("cluster")),
                        decodeChange(field["change"]),
                        decodeExpectations(field["facts"])};
    for (api::Expectation& fact : scene.facts)
        if (!fact.at) fact.at = at;
    if (const auto selector = cel::Selector::compile(scene.devices); !selector && !scene.devices.empty())
        field["devices"].fail(selector.error().message);
    return scene;
}

Lesson::Step decodeStep(const Field& field, Time& at) {
    Lesson::Step step{paragraph(field["text"].required()), decodeScene(field, at, "choices answer reveal")};
    for (const Field& choice : field["choices"].items()) {
        if (choice.value().text().empty()) choice.fail("must be a line of text");
        step.choices.push_back(choice.value().text());
    }
    if (!field["choices"] && !field["answer"] && !field["reveal"]) return step;
    if (step.choices.size() < 2 || step.choices.size() > kMostChoices)
        field["choices"].fail(fmt::format("a question needs 2 to {} of them", kMostChoices));
    else
        step.answer = field["answer"].required().count(1, 1, static_cast<int>(step.choices.size())) - 1;
    step.reveal = paragraph(field["reveal"].required()["text"].required());
    step.revealed = decodeScene(field["reveal"], at);
    return step;
}

} // namespace

MadeObject decodeLesson(const Field& root) {
    auto lesson = std::make_shared<Lesson>();
    const Field spec = root["spec"].required().allow("title summary length steps goal solution");
    lesson->title = spec["title"].required().text();
    lesson->summary = paragraph(spec["summary"]);
    lesson->length = spec["length"].duration().value_or(Duration{0});

    Time at{0};
    if (spec["steps"].required().items().size() > kMostSteps)
        spec["steps"].fail(fmt::format("has more than the limit of {} steps", kMostSteps));
    else
        lesson->steps = spec["steps"].list([&at](const Field& step) { return decodeStep(step, at); });

    const Field goal = spec["goal"].required(), solution = spec["solution"].required();
    lesson->goal = paragraph(goal["text"].required());
    lesson->hint = paragraph(goal["hint"]);
    lesson->goalScene = decodeScene(goal, at, "hint expect");
    lesson->goalExpectations = decodeExpectations(goal["expect"].required());
    lesson->solution = paragraph(solution["text"].required());
    solution["change"].required();
    lesson->solved = decodeScene(solution, at);
    return lesson;
}

} // namespace stowage::manifest
