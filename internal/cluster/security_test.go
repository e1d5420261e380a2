package cluster

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nkeys"
)

const secret = "hush4hush"

func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func tempFile(t *testing.T, data []byte) string {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// admits fails unless a task can be done with the URL and the present environment.
func (r *rig) admits(url string) {
	r.Helper()
	conn, err := Connect(r.ctx, Options{URL: url, Log: &r.log, Pulse: 40 * time.Millisecond})
	r.must(err)
	defer conn.Close()
	host, err := conn.Host(r.ctx, Job{Name: "job"})
	r.must(err)
	defer host.Close()
	_, stop := r.workOn(conn, Worker{Join: always(echo)})
	defer stop()
	r.ask(host, "order", 100)
	if strings.Contains(r.log.String(), secret) {
		r.Errorf("the log has the secret:\n%s", &r.log)
	}
}

func (r *rig) refuses(url, want string) {
	r.Helper()
	_, err := Connect(r.ctx, Options{URL: url, Log: &r.log})
	if text := fmt.Sprint(err, &r.log); err == nil || !strings.Contains(text, want) || strings.Contains(text, secret) {
		r.Errorf("got %s, want an error with %q and no secret", text, want)
	}
}

func (r *rig) urlWith(credentials string) string {
	return "nats://" + credentials + "@" + r.server.Addr().String()
}

func TestPasswords(t *testing.T) {
	password := secret + "/,@ %"
	r := newRig(t, func(o *server.Options) { o.Username, o.Password = "me", password })
	r.refuses(r.server.ClientURL(), "Authorization Violation")
	r.refuses(r.urlWith("me:"+secret), "Authorization Violation")
	r.admits(r.urlWith("me:" + url.PathEscape(password)))
	t.Setenv("NATS_USER", "me")
	t.Setenv("NATS_PASSWORD", password)
	r.admits(r.server.ClientURL())
}

func TestTokens(t *testing.T) {
	r := newRig(t, func(o *server.Options) { o.Authorization = secret })
	r.refuses(r.urlWith(secret+"x"), "Authorization Violation")
	r.admits(r.urlWith(secret))
	t.Setenv("NATS_TOKEN", secret)
	r.admits(r.server.ClientURL())
}

func TestNkeys(t *testing.T) {
	user := sure(nkeys.CreateUser())
	r := newRig(t, func(o *server.Options) { o.Nkeys = []*server.NkeyUser{{Nkey: sure(user.PublicKey())}} })
	t.Setenv("NATS_NKEY", secret)
	r.refuses(r.server.ClientURL(), "NATS_NKEY must name")
	t.Setenv("NATS_NKEY", tempFile(t, sure(sure(nkeys.CreateUser()).Seed())))
	r.refuses(r.server.ClientURL(), "Authorization Violation")
	t.Setenv("NATS_NKEY", tempFile(t, sure(user.Seed())))
	r.admits(r.server.ClientURL())
}

func TestCredentialFiles(t *testing.T) {
	operator, system, account, user := sure(nkeys.CreateOperator()), sure(nkeys.CreateAccount()),
		sure(nkeys.CreateAccount()), sure(nkeys.CreateUser())
	resolver := &server.MemAccResolver{}
	for _, key := range []nkeys.KeyPair{system, account} {
		claims := jwt.NewAccountClaims(sure(key.PublicKey()))
		if key == account {
			claims.Limits.MemoryStorage = jwt.NoLimit
		}
		if err := resolver.Store(claims.Subject, sure(claims.Encode(operator))); err != nil {
			t.Fatal(err)
		}
	}
	r := newRig(t, func(o *server.Options) {
		o.TrustedKeys, o.SystemAccount, o.AccountResolver = []string{sure(operator.PublicKey())},
			sure(system.PublicKey()), resolver
	})
	r.refuses(r.server.ClientURL(), "Authorization Violation")
	t.Setenv("NATS_CREDS", secret)
	r.refuses(r.server.ClientURL(), "NATS_CREDS must name")
	token := sure(jwt.NewUserClaims(sure(user.PublicKey())).Encode(account))
	t.Setenv("NATS_CREDS", tempFile(t, sure(jwt.FormatUserConfig(token, sure(user.Seed())))))
	r.admits(r.server.ClientURL())
}

func TestMutualTLS(t *testing.T) {
	public, private, _ := ed25519.GenerateKey(rand.Reader)
	template := &x509.Certificate{
		NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, IsCA: true,
		BasicConstraintsValid: true,
	}
	template.Subject.CommonName = "test"
	cert := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE",
		Bytes: sure(x509.CreateCertificate(rand.Reader, template, template, public, private))})
	key := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: sure(x509.MarshalPKCS8PrivateKey(private))})
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM(cert)
	r := newRig(t, func(o *server.Options) {
		o.TLS, o.TLSVerify, o.TLSTimeout = true, true, 60
		o.TLSConfig = &tls.Config{
			Certificates: []tls.Certificate{sure(tls.X509KeyPair(cert, key))},
			ClientAuth:   tls.RequireAndVerifyClientCert, ClientCAs: trusted,
		}
	})
	url := "tls://" + r.server.Addr().String()
	r.refuses(url, "certificate")
	t.Setenv("NATS_CA", tempFile(t, cert))
	r.refuses(url, "cannot use") // how the server's refusal shows depends on timing
	t.Setenv("NATS_CERT", tempFile(t, cert))
	t.Setenv("NATS_KEY", secret)
	r.refuses(url, "NATS_KEY must name")
	t.Setenv("NATS_KEY", tempFile(t, key))
	r.admits(url)

	plain := newRig(t)
	plain.refuses("tls://"+plain.server.Addr().String(), "secure connection not available")
}

// These only parse: nothing is dialled.
func TestAddresses(t *testing.T) {
	for text, want := range map[string]string{
		"example.test":                        "nats://example.test",
		"me:pw@example.test:1":                "nats://example.test:1",
		" tls://token@[::1]:2/ ":              "tls://[::1]:2",
		"a.test, b.test:3":                    "nats://a.test,nats://b.test:3",
		"nats://u:p@w@a.test,nats://u@b.test": "nats://a.test,nats://b.test",
	} {
		if got, err := parseAddress(text); err != nil || got.public != want {
			t.Errorf("%q: got %q (error %v), want %q", text, got.public, err, want)
		}
	}
	for _, text := range []string{
		"", "nats://", "http://a.test", "a.test,", "nats://a.test:port",
		"nats://tok/en@a.test", "nats://tok,en@a.test", "nats://me:12#3@a.test", "nats://me:12?3@a.test",
		"nats://me:p w@a.test", "nats://me:%zz@a.test",
	} {
		if got, err := parseAddress(text); !errors.Is(err, ErrBadURL) {
			t.Errorf("%q: got %q (error %v)", text, got.public, err)
		}
	}
}

// FuzzAddress puts any text in the midst of a secret, and finds neither end of it in what is shown.
func FuzzAddress(f *testing.F) {
	for _, text := range []string{"", ":", "/", ",", "@", ":1,", "#", " ", "%", "\n", ":1/"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, middle string) {
		text := "nats://" + secret + middle + secret + "@a.test"
		if strings.Contains(middle, "://") {
			t.Skip("that is a list of servers")
		}
		got, err := parseAddress(text)
		if shown := fmt.Sprint(got.public, err, Redact("cannot open "+text)); strings.Contains(shown, secret) {
			t.Errorf("%q shows as %s", text, shown)
		}
	})
}
