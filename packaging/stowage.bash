# shellcheck shell=bash
_stowage() {
    local words
    case $3:$2 in
    --view:*) words='cluster tenants review compare plan' ;;
    --theme:*) words='light dark' ;;
    *:-*) words='--screenshot --size --select --until --view --compare --schedulers --theme --step --present --scale
        --overlay --values --set --set-file --release-name --release-namespace --allow-network --help --version' ;;
    *) compopt -o default && return ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}
complete -F _stowage stowage
