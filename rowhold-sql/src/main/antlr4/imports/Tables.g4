/* CREATE TABLE, with what Teradata and ALLBASE add to it. */
parser grammar Tables;

tableDefinition
    : (CREATE tableKind* TABLE | CT) ifNotExists? qualifiedName (',' tableOption)*
      ( '(' tableElement (',' tableElement)* ')' tableClauses
      | columnList? AS (query | model=qualifiedName) (WITH empty=NO? DATA (AND NO? statistics)? tableClauses)?
      )
    ;

tableKind
    : SET | MULTISET | VOLATILE | GLOBAL TEMPORARY | LOCAL? (TEMP | TEMPORARY)
    | PUBLIC | PUBLICREAD | PUBLICROW | PRIVATE
    ;

tableOption : (identifier | DEFAULT | WITH | TABLE | ON | NOT | ALL | USING | FOR | NUMBER | '=' | '.')+ ;

tableClauses : (','? tableClause)* ;

tableClause
    : (UNIQUE? (PRIMARY WORD?)? INDEX | PRIMARY WORD) identifier? ALL? columnList indexOrder?
    | NO PRIMARY INDEX
    | PARTITION BY (partitioning=identifier balanced? | columnPartitions | balanced)
      (('+' | '-' | '*' | '/' | MOD) (NUMBER | identifier balanced? | balanced))* (ADD NUMBER)?
    | ON COMMIT rows=(PRESERVE | DELETE) ROWS
    | IN identifier
    ;

indexOrder : ORDER BY (VALUES | WORD) columnList? ;

columnPartitions : COLUMN (NO? WORD COMPRESS)? ((ALL WORD)? balanced)? (NO? WORD COMPRESS)? ;

balanced
    : ('(' | QUERY_OPEN | ATTRIBUTE_OPEN) (balanced | ~('(' | QUERY_OPEN | ATTRIBUTE_OPEN | ')'))* ')'
    ;

statistics : STAT | STATS | STATISTICS ;

tableElement : columnDefinition | tableConstraint | secondaryIndex ;

columnDefinition
    : identifier dataType
      (nullability | columnDefault | identity | columnConstraint | typeAttribute | compression | valueRange | inlineLength)*
    ;

compression
    : (COMPRESS | DECOMPRESS) USING qualifiedName
    | COMPRESS (balanced | '-'? NUMBER | (DATE | TIME | WORD)? STRING | BINARY_STRING | NULL)?
    | NO COMPRESS
    ;

inlineLength : INLINE WORD NUMBER ;

nullability : NOT? NULL ;

valueRange : BETWEEN low=value AND high=value ;

columnDefault : DEFAULT value | WITH DEFAULT ;

identity : GENERATED (ALWAYS | BY DEFAULT) AS IDENTITY ('(' numbering ')')? ;

columnConstraint : (CONSTRAINT identifier)? (PRIMARY KEY | UNIQUE | check | references) immediate* ;

immediate : NOT DEFERRABLE | INITIALLY IMMEDIATE ;

tableConstraint
    : (CONSTRAINT identifier)?
      ((PRIMARY KEY | UNIQUE) columnList | check | FOREIGN KEY columnList references) immediate*
    ;

check : CHECK '(' expression ')' ;

references
    : REFERENCES (WITH unchecked=NO? CHECK OPTION)? qualifiedName columnList? (MATCH SIMPLE)?
      (onDelete | onUpdate)*
    ;

onDelete : ON DELETE referentialAction ;

onUpdate : ON UPDATE referentialAction ;

referentialAction : NO ACTION | RESTRICT | CASCADE | SET (NULL | DEFAULT) ;
