#include "engine/api/pod.hpp"
#include "engine/core/text.hpp"
#include "engine/manifest/document/reader.hpp"
#include "engine/manifest/syntax/json_text.hpp"
#include "engine/manifest/syntax/parsers.hpp"
#include "tests/support/catch.hpp"

namespace stowage::manifest {
namespace {

using test::mentions;

const std::string kPod = R"(apiVersion: v1
kind: Pod
metadata:
  name: web
  labels: {city: "Malmö 🚲"}
spec:
  containers:
  - name: main
    image: work
    resources: {requests: {cpu: 500m}}
)";

std::string jsonPod(std::string_view name, std::string_view cpu = "\"1\"") {
    return fmt::format(
        "{{\"apiVersion\": \"v1\", \"kind\": \"Pod\", \"metadata\": {{\"name\": \"{}\"}},\n \"spec\": "
        "{{\"containers\": [{{\"name\": \"main\", \"resources\": {{\"requests\": {{\"cpu\": {}}}}}}}]}}}}",
        name, cpu);
}

std::string linesOf(const Notices& notices) {
    std::string lines;
    for (const Notice& notice : notices) lines += toString(notice) + "\n";
    return lines;
}

std::string faultsOf(std::string text) {
    const Read<Document> document = readText(std::move(text), "a.yaml");
    return document ? "no fault" : linesOf(document.error());
}

Document read(const std::string& text) {
    INFO(faultsOf(text));
    Read<Document> document = readText(text, "a.yaml");
    REQUIRE(document.has_value());
    return *document;
}

/// `web@1 db@12`
std::string namesAndLines(const Document& document) {
    std::string text;
    for (const ManifestPtr& manifest : document.manifests())
        text += fmt::format("{}{}@{}", text.empty() ? "" : " ", manifest->key.name, manifest->location.line);
    return text;
}

} // namespace

TEST_CASE("A fault names its file, line, object and field", "[reader]") {
    struct Case {
        std::string name, text, want;
    };
    const Case cases[] = {
        {"a bad quantity", replaced(kPod, "500m", "half"),
         "a.yaml:10: Pod/default/web: spec.containers[0].resources.requests.cpu: "},
        {"a wrong type", kPod + "  priority: high\n",
         "a.yaml:11: Pod/default/web: spec.priority: expected a whole number, found \"high\""},
        {"a label that YAML reads as a truth value", replaced(kPod, "\"Malmö 🚲\"", "yes"),
         "a.yaml:5: Pod/default/web: metadata.labels.city: expected text, found true; put it in quotes"},
        {"no name", replaced(kPod, "  name: web\n", ""), "a.yaml:3: Pod: metadata.name: is required"},
        {"in a later document", kPod + "---\n# A remark.\n" + replaced(kPod, "500m", "half"), "a.yaml:22: "},
        {"with Windows line ends", replaced(replaced(kPod, "500m", "half"), "\n", "\r\n"), "a.yaml:10: "},
        {"in JSON", jsonPod("a", "\"half\""), "a.yaml:2: Pod/default/a: spec.containers[0].resources.requests.cpu: "},
        {"in an item of a JSON list",
         "{\"kind\": \"List\", \"items\": [\n" + jsonPod("a") + ",\n" + jsonPod("b", "true") + "]}",
         "a.yaml:5: Pod/default/b: "},
        {"syntax in the last of several JSON objects",
         jsonPod("a") + "\n" + jsonPod("b") + "\n" + jsonPod("c", "\"1\" 2"), "a.yaml:6: "},
        {"JSON that is cut short", jsonPod("a").substr(0, 90), "a.yaml:2: "},
        {"not an object", "just words\n", "a.yaml:1: expected a Kubernetes object"},
        {"items that are no list", "kind: List\nitems: none\n", "a.yaml:2: items: expected a list"},
        {"a merge of something else than maps", kPod + "  <<: text\n", "a.yaml:11: << takes a map"},
        {"an alias of nothing", kPod + "  nodeName: *gone\n", "a.yaml:11: no anchor &gone"},
        {"Latin-1", replaced(kPod, "ö", "\xf6"), "a.yaml:5: this is not UTF-8 text"},
    };
    for (const Case& c : cases) DYNAMIC_SECTION(c.name) {
            CHECK_THAT(faultsOf(c.text), mentions(c.want));
        }
}

TEST_CASE("A syntax error names the usual slip behind it", "[reader]") {
    struct Case {
        std::string name, text, want;
    };
    const Case cases[] = {
        {"a tab, after text that is not ASCII", replaced(kPod, "  containers", "\tcontainers"), "not tabs"},
        {"a Markdown fence", "```yaml\n" + kPod + "```\n", "remove the Markdown fence on line 1"},
        {"a no-break space", replaced(kPod, "apiVersion: ", "apiVersion:\xc2\xa0"), "line 1 has a no-break space"},
        {"a comment in JSON", "// Pods\n{\n\"kind\": \"Pod\"}", "line 1 is a comment"},
        {"a Helm template", replaced(kPod, "web", "{{ .Name }}"), "render it first"},
    };
    for (const Case& c : cases) DYNAMIC_SECTION(c.name) {
            CHECK_THAT(faultsOf(c.text), mentions(c.want));
        }
}

TEST_CASE("Every fault of a file is listed, in order of line", "[reader]") {
    const Read<Document> document = readText(
        replaced(kPod, "500m", "half") + "  priority: high\n---\na: [\n---\n" + kPod + "  hostNetwork: 3\n", "a.yaml");
    REQUIRE(!document.has_value());
    std::vector<int> lines;
    for (const Notice& fault : document.error()) lines.push_back(fault.location.line);
    CHECK(lines == std::vector{10, 11, 14, 25});
}

TEST_CASE("A byte-order mark and the line ends make no difference", "[reader]") {
    const std::string plain = "apiVersion: v1\nkind: Namespace\nmetadata: {name: a, labels: {k: ö🚲}}\n";
    const std::pair<std::string, std::string> cases[] = {
        {"a byte-order mark", "\xef\xbb\xbf" + plain},
        {"CRLF", replaced(plain, "\n", "\r\n")},
        {"CR alone", replaced(plain, "\n", "\r")},
    };
    for (const auto& [name, bytes] : cases) {
        CAPTURE(name);
        CHECK(read(bytes).toYaml() == plain);
    }
}

TEST_CASE("Objects are found in every kind of wrapping", "[reader]") {
    struct Case {
        std::string name, text, want;
    };
    const Case cases[] = {
        {"empty documents and end markers", "---\n# None.\n---\n" + kPod + "...\n---\n", "web@4"},
        {"a YAML List", "apiVersion: v1\nitems:\n- {apiVersion: v1, kind: Namespace, metadata: {name: a}}\nkind: List",
         "a@3"},
        {"a typed list, whose items have no kind",
         "{\"apiVersion\": \"v1\", \"kind\": \"NamespaceList\", \"items\": [\n{\"metadata\": {\"name\": \"a\"}},\n"
         "{\"metadata\": {\"name\": \"b\"}}]}",
         "a@2 b@3"},
        {"a List with nothing in it", "apiVersion: v1\nkind: List\nitems: null\n", ""},
        {"JSON objects one after another", jsonPod("a") + jsonPod("b") + "\n" + jsonPod("c"), "a@1 b@2 c@4"},
        {"a JSON array", "[" + jsonPod("a") + ",\n" + jsonPod("b") + "]", "a@1 b@3"},
        {"JSON between YAML's separators", jsonPod("a") + "\n---\n" + jsonPod("b"), "a@1 b@4"},
        {"two of one identity, of which the later wins", kPod + "---\n" + kPod, "web@12"},
        {"three dashes inside a text", kPod + "  hostname: |\n    a\n    ---\n    b\n", "web@1"},
    };
    for (const Case& c : cases) DYNAMIC_SECTION(c.name) {
            CHECK(namesAndLines(read(c.text)) == c.want);
        }
}

TEST_CASE("Own members win over merged ones, and earlier merged ones over later", "[reader]") {
    const Document document = read(R"(apiVersion: v1
kind: Pod
metadata:
  name: web
  labels: &first {a: first, b: first}
  annotations: &second {b: second, c: second}
spec:
  nodeSelector: {a: own, <<: [*first, *second]}
  containers: [&main {name: main, resources: {limits: {cpu: 2}}}, {<<: *main, name: twin}]
)");
    const api::PodSpec& spec = *api::as<api::Pod>(document.manifests()[0]->object)->spec;
    CHECK(spec.nodeSelector ==
          api::Labels{{Name("a"), Name("own")}, {Name("b"), Name("first")}, {Name("c"), Name("second")}});
    CHECK(spec.containers.at(1).name == "twin");
    CHECK(spec.containers.at(1).resources.requests.amountOf(Name("cpu")) == Quantity::fromUnits(2));
}

TEST_CASE("Input past a limit is refused", "[reader]") {
    const std::string deep = std::string(100'000, '[') + std::string(100'000, ']');
    CHECK_THAT(faultsOf(deep), mentions("a.yaml:1: nested deeper than the limit of 200"));
    CHECK_THAT(faultsOf("a: " + deep), mentions("a.yaml:1: nested deeper than the limit of 200"));
    std::string aliases = "a0: &a0 [x, x, x, x, x, x, x, x]\n";
    for (int level = 1; level < 20; ++level)
        aliases += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}]\n", level, level - 1);
    CHECK_THAT(faultsOf(aliases), mentions("aliases expand past the limit"));
}

TEST_CASE("What is not understood gets a notice, with the nearest known name", "[reader]") {
    struct Case {
        std::string name, text, want;
    };
    const Case cases[] = {
        {"a misspelt field", kPod + "  nodeSelecter: {}\n",
         "a.yaml:11: Pod/default/web: spec.nodeSelecter: unknown field; did you mean nodeSelector?\n"},
        {"a field like no other", kPod + "  xyzzy: 1\n", "a.yaml:11: Pod/default/web: spec.xyzzy: unknown field\n"},
        {"a field given twice", kPod + "  priority: 1\n  priority: 2\n", "spec.priority: given twice"},
        {"a misspelt kind", "apiVersion: apps/v1\nkind: Deploymnet\nmetadata: {name: a}\n",
         "the nearest known kind is apps/v1 Deployment"},
        {"a name that no cluster would take", replaced(kPod, "web", "My_Pod"),
         "a.yaml:4: Pod/default/My_Pod: metadata.name: the API server would refuse it"},
    };
    for (const Case& c : cases) DYNAMIC_SECTION(c.name) {
            CHECK_THAT(linesOf(read(c.text).notices()), mentions(c.want));
        }
    CHECK(linesOf(read(kPod + "---\napiVersion: v1\nkind: Secret\nmetadata: {name: a}\n").notices()).empty());
}

TEST_CASE("Saving YAML gives it back as it was written", "[reader]") {
    const std::string text = "# Licence.\n---\n# The web.\n" + kPod + "  xyzzy: &a [1,   2] # Unknown.\n  plugh: *a\n" +
                             "--- # A kind of ours.\napiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}\n" +
                             "---\n# The end.\n";
    CHECK(read(text).toYaml() == text);
}

TEST_CASE("An item of a List keeps its comments when it is printed alone", "[reader]") {
    const std::string list = "kind: List\nitems:\n  - apiVersion: v1 # Core.\n    kind: Namespace\n# Ours.\n"
                             "    metadata: {name: a}\n    text: |\n      two\n\n        lines\n";
    CHECK(read(list).manifests().at(0)->toYaml() ==
          "apiVersion: v1 # Core.\nkind: Namespace\n# Ours.\nmetadata: {name: a}\ntext: |\n  two\n\n    lines\n");
}

TEST_CASE("A generated name depends on the object, not on where it was written", "[reader]") {
    const std::string pod = replaced(kPod, "name: web", "generateName: web-");
    const Name name = read(pod).manifests().at(0)->key.name;
    CHECK(name.view().starts_with("web-"));
    Value unnamed = read(pod).manifests()[0]->tree();
    unnamed.member("metadata").erase("name");
    CHECK(readText(toJson(unnamed), "b.json")->manifests().at(0)->key.name == name);
    CHECK(readText("# Lower down.\n" + pod, "b.yaml")->manifests().at(0)->key.name == name);
    CHECK(read(pod + "---\n" + pod + "---\n" + pod).manifests().size() == 3);
}

TEST_CASE("JSON is written on one line, with JSON's spelling of each number", "[reader]") {
    CHECK(toJson(valueOfYaml(R"({a: [1.50, 0x1f, ~, yes, {}], "q\"": "ö\\\n\a"})")) ==
          R"({"a":[1.50,31,null,true,{}],"q\"":"ö\\\n\u0007"})");
}

TEST_CASE("Saving JSON keeps every field and its type", "[reader]") {
    const Document document = read(R"({"kind": "List", "items": [{"apiVersion": "example.com/v1", "kind": "Widget",
        "metadata": {"name": "w"}, "texts": ["yes", "n", "010", "1e3", "null", "", " a", "a: b", "a #b", "2026-01-01",
        "two\nlines\n", "---\n", "\ud83d\udeb2", "\u0007"], "others": [1.50, 12345678901234567890, true, null, {}, []]},
        )" + jsonPod("a") + "]}");
    const Document saved = read(document.toYaml());
    REQUIRE(saved.manifests().size() == 2);
    CHECK(saved.manifests()[0]->tree()["texts"].children().size() == 14);
    CHECK(saved.manifests()[0]->tree() == document.manifests()[0]->tree());
    CHECK(saved.manifests()[1]->tree() == document.manifests()[1]->tree());
}

} // namespace stowage::manifest
