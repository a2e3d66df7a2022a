# Completion of avrhil for fish. In config.fish: avrhil completion fish | source

function __avrhil_candidates
    set --local line (commandline --current-process --cut-at-cursor)
    set --local token (commandline --current-token)
    for candidate in (command avrhil completion --for "$line" 2>/dev/null)
        switch $candidate
            case :files
                __fish_complete_path "$token"
            case :folders
                __fish_complete_directories "$token"
            case '*'
                printf '%s\n' $candidate
        end
    end
end

complete --command avrhil --no-files --arguments '(__avrhil_candidates)'
