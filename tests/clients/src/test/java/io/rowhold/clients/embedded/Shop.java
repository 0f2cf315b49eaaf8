package io.rowhold.clients.embedded;

import jakarta.persistence.CascadeType;
import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Index;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.Lob;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.Table;
import jakarta.persistence.Version;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;

/** Entities with each way to make a key, and each common type. */
final class Shop {
  static final List<Class<?>> ENTITIES =
      List.of(
          Customer.class,
          Purchase.class,
          Payment.class,
          CardPayment.class,
          Sample.class,
          Rate.class);

  private Shop() {}

  enum Status {
    OPEN,
    PAID
  }

  @Entity(name = "Customer")
  @Table(indexes = @Index(columnList = "city"))
  static class Customer {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    Long id;

    @Column(nullable = false, unique = true, length = 40)
    String name;

    String city;
    @Version int edition;
    @ElementCollection Set<String> tags = new HashSet<>();

    @OneToMany(mappedBy = "customer", cascade = CascadeType.ALL, orphanRemoval = true)
    List<Purchase> purchases = new ArrayList<>();
  }

  @Entity(name = "Purchase")
  static class Purchase {
    @Id @GeneratedValue Long id;

    @ManyToOne(fetch = FetchType.LAZY)
    Customer customer;

    BigDecimal total;
    LocalDate placed;

    @Enumerated(EnumType.STRING)
    Status status;
  }

  @Entity(name = "Payment")
  @Inheritance(strategy = InheritanceType.JOINED)
  static class Payment {
    @Id
    @GeneratedValue(strategy = GenerationType.TABLE)
    Long id;

    int cents;
  }

  @Entity(name = "CardPayment")
  static class CardPayment extends Payment {
    String card;
  }

  @Entity(name = "Rate")
  static class Rate {
    @Id String country;
    int permille;
  }

  @Entity(name = "Sample")
  static class Sample {
    @Id @GeneratedValue UUID id;
    Boolean flag;
    Byte tiny;
    Short little;
    Character letter;
    Float approximate;
    Double wide;
    BigInteger huge;
    Status ranked;
    byte[] digest;
    @Lob String story;
    @Lob byte[] picture;
    LocalTime opens;
    OffsetTime closes;
    LocalDateTime planned;
    Instant happened;
    OffsetDateTime reported;
    ZonedDateTime due;
    Date legacy;
    Duration took;
    UUID reference;
    String[] aliases;
    List<Integer> scores;

    @JdbcTypeCode(SqlTypes.JSON)
    Map<String, String> extras;
  }
}
