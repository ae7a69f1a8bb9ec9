# shellcheck shell=bash disable=SC2154 # ./dev sources this file, after setting $root and the package lists
# ./dev lint and ./dev format.

cpp_files=() shell_files=() python_files=() go_files=()
black=(black --line-length 120)

project_files() {
    find "$root" \( -path "$root/build" -o -name .git -o -name __pycache__ \) -prune \
        -o -type f -print0 | sort -z
}

# Adds a file to the list of its language, known by its suffix or its first line. Fails for any other file.
classify() {
    local first_line=
    [[ ${1##*/} == *.* ]] || read -r -n 100 first_line <"$1" || true
    case $1:$first_line in
    *.cpp: | *.hpp: | *.h:) cpp_files+=("$1") ;;
    *.sh: | *.bash: | *:'#!'*[/\ ]sh | *:'#!'*bash) shell_files+=("$1") ;;
    *.py: | *:'#!'*python*) python_files+=("$1") ;;
    *.go:) go_files+=("$1") ;;
    *) return 1 ;;
    esac
}

# Fills the lists with the files named, or else with the whole project's, and moves to the project's root.
select_files() {
    local file
    for file; do
        [[ -f $file ]] || die "$file: no such file"
        classify "$(readlink -f "$file")" || die "$file: not C++, shell, Python or Go"
    done
    if (($# == 0)); then
        while IFS= read -r -d '' file; do classify "$file" || true; done < <(project_files)
    fi
    cd "$root" || exit
}

# Runs one linter. A failure, a missing tool included, is noted, so that one run shows every finding.
check() {
    say "$1"
    "${@:2}" || failed+=("$1")
}

tidy() { configure lint && python3 .ci/tidy.py build/lint "$@"; }

need_gofmt() { command -v gofmt >/dev/null || need golang-go; }

# Its own status does not say whether it would change anything.
gofmt_has_nothing_to_do() {
    local changes
    changes=$(gofmt -d "$@") && [[ -z $changes ]] && return
    echo "$changes"
    return 1
}

command_lint() {
    local failed=()
    select_files "$@"
    need "${build_packages[@]}" "${format_packages[@]}" "${lint_packages[@]}"
    if ((${#shell_files[@]})); then
        check shellcheck shellcheck --external-sources "${shell_files[@]}"
    fi
    if ((${#python_files[@]})); then
        check black "${black[@]}" --check --diff --quiet "${python_files[@]}"
        check isort isort --check --diff "${python_files[@]}"
        check flake8 flake8 "${python_files[@]}"
        check mypy mypy "${python_files[@]}"
    fi
    if ((${#go_files[@]})); then
        need_gofmt
        check gofmt gofmt_has_nothing_to_do "${go_files[@]}"
    fi
    if ((${#cpp_files[@]})); then
        check clang-format clang-format --dry-run --Werror "${cpp_files[@]}"
        check clang-tidy tidy "${cpp_files[@]}"
    fi
    if ((${#failed[@]})); then
        say "lint failed: ${failed[*]}"
        exit 1
    fi
    say "lint passed: ${#cpp_files[@]} C++, ${#shell_files[@]} shell, ${#python_files[@]} Python and ${#go_files[@]} Go files"
}

command_format() {
    select_files "$@"
    need "${format_packages[@]}"
    if ((${#cpp_files[@]})); then clang-format -i "${cpp_files[@]}"; fi
    if ((${#go_files[@]})); then need_gofmt && gofmt -w "${go_files[@]}"; fi
    if ((${#python_files[@]})); then
        isort --quiet "${python_files[@]}"
        "${black[@]}" --quiet "${python_files[@]}"
    fi
}
