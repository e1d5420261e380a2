package cluster

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/nats-io/nats.go"
)

// ErrBadURL does not quote the URL, because there is no telling which part of a bad one is secret.
var ErrBadURL = errors.New("the NATS URL is not of the form nats://[USER:PASSWORD@]HOST[:PORT]; " +
	"in a password, write punctuation as %XX")

// address is a list of servers, with and without its secrets.
type address struct{ private, public string }

// parseAddress is stricter than the client, which would take the start of a
// password with a slash or a comma in it for a host, and name that in its error.
func parseAddress(text string) (address, error) {
	var private, public []string
	for item := range strings.SplitSeq(text, ",") {
		item = strings.TrimSpace(item)
		if !strings.Contains(item, "://") {
			if strings.Contains(text, "@") && strings.Contains(text, ",") {
				return address{}, ErrBadURL
			}
			item = "nats://" + item
		}
		u, err := url.Parse(item)
		if err != nil || u.Hostname() == "" || strings.ContainsAny(item, "?#") || strings.Trim(u.Path, "/") != "" ||
			!slices.Contains([]string{"nats", "tls", "ws", "wss"}, u.Scheme) {
			return address{}, ErrBadURL
		}
		private, public = append(private, item), append(public, u.Scheme+"://"+u.Host)
	}
	return address{strings.Join(private, ","), strings.Join(public, ",")}, nil
}

// Redact hides the credentials of any NATS URL in a message, such as one typed in the wrong place.
func Redact(message string) string {
	return regexp.MustCompile(`(?is)\b(nats|tls|wss?):[/\\]+.*@`).ReplaceAllString(message, "$1://...@")
}

// credentials reads the variables that NATS's own command-line tool reads.
func credentials(getenv func(string) string) (options []nats.Option, err error) {
	if user := getenv("NATS_USER"); user != "" {
		options = append(options, nats.UserInfo(user, getenv("NATS_PASSWORD")))
	}
	if token := getenv("NATS_TOKEN"); token != "" {
		options = append(options, nats.Token(token))
	}
	// The client's errors quote these paths, and a secret is easily put where its path belongs.
	if path := getenv("NATS_CREDS"); path != "" {
		option := nats.UserCredentials(path)
		if option(new(nats.Options)) != nil {
			return nil, unreadable("NATS_CREDS", "credentials")
		}
		options = append(options, option)
	}
	if path := getenv("NATS_NKEY"); path != "" {
		option, err := nats.NkeyOptionFromSeed(path)
		if err != nil {
			return nil, unreadable("NATS_NKEY", "a user's seed")
		}
		options = append(options, option)
	}
	if cert, key := getenv("NATS_CERT"), getenv("NATS_KEY"); cert != "" || key != "" {
		option := nats.ClientCert(cert, key)
		if option(new(nats.Options)) != nil {
			return nil, errors.New("NATS_CERT and NATS_KEY must name readable files with a certificate and its key")
		}
		options = append(options, option)
	}
	if path := getenv("NATS_CA"); path != "" {
		options = append(options, nats.RootCAs(path))
	}
	return options, nil
}

func unreadable(variable, contents string) error {
	return fmt.Errorf("%s must name a readable file with %s", variable, contents)
}
